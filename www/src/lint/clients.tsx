import { TARGETS, type TargetName, type TargetVerdict } from 'forecall/browser';
import type { JSX } from 'preact';
import { useStrings } from '../strings/index.js';
import { Section } from '../ui/section.js';
import { useStore } from '../ui/store.js';
import type { Workspace } from '../workspace.js';

interface Props {
  matrix: TargetVerdict[];
  workspace: Workspace;
}

/** Every target has a row, whose box chooses whether the list is checked against it. */
export function Clients({ matrix, workspace }: Props): JSX.Element {
  const { clients } = useStrings();
  const { targets } = useStore(workspace);
  const toggle = (toggled: TargetName) => {
    const isChosen = (name: TargetName) => targets.includes(name) !== (name === toggled);
    workspace.set({ targets: TARGETS.map(({ name }) => name).filter(isChosen) });
  };
  return (
    <Section id="clients" title={clients.title} aside={clients.choose}>
      <table class="clients">
        <thead>
          <tr>
            {clients.columns.map((column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {TARGETS.map(({ name, title }) => (
            <tr>
              <th scope="row">
                <label>
                  <input
                    type="checkbox"
                    checked={name === 'spec' || targets.includes(name)}
                    disabled={name === 'spec'}
                    onChange={() => toggle(name)}
                  />
                  {title}
                </label>
              </th>
              <Verdict verdict={matrix.find(({ target }) => target === name)} />
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function Verdict({ verdict }: { verdict?: TargetVerdict }): JSX.Element {
  const { clients, number } = useStrings();
  if (!verdict) {
    return (
      <td colSpan={3} class="muted">
        {clients.unchecked}
      </td>
    );
  }
  const { loads, effect, rejected, altered } = verdict;
  const failure = effect === 'request_fails' ? clients.requestFails : clients.listFails;
  return (
    <>
      <td class={loads ? 'toned tone-good' : 'toned tone-bad'}>
        {loads ? clients.loads : failure}
      </td>
      <td class={rejected > 0 ? 'toned tone-bad' : 'muted'}>{number(rejected)}</td>
      <td class={altered > 0 ? 'toned tone-fair' : 'muted'}>{number(altered)}</td>
    </>
  );
}
