import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { useDrop } from '../editor/drop.js';
import { Pane } from '../editor/pane.js';
import { run } from '../engine/client.js';
import { useJob } from '../engine/use-job.js';
import { ExampleList } from '../examples/list.js';
import { CopyLink } from '../share/copy-link.js';
import { Download } from '../share/download.js';
import { useLang, useStrings } from '../strings/index.js';
import { useObserved } from '../ui/observed.js';
import { Refusal, refusalMarks } from '../ui/refusal.js';
import { Results } from '../ui/results.js';
import { Section } from '../ui/section.js';
import { Prose } from '../ui/text.js';
import type { Workspace } from '../workspace.js';
import { DiffView } from './report.js';

const SIDES = ['old', 'new'] as const;

export function CompareView({ workspace }: { workspace: Workspace }): JSX.Element {
  const [lang, strings] = [useLang(), useStrings()];
  const { compare } = strings;
  const { before, after } = workspace;
  const [was, now] = [useObserved(before), useObserved(after)];
  const hasBoth = was.doc.length > 0 && now.doc.length > 0;
  const edition = was.edition + now.edition;

  const progress = useJob(
    useCallback(async () => {
      if (!hasBoth) return undefined;
      const result = await run('diffToolsLists', was.doc.toString(), now.doc.toString(), { lang });
      const marks = (side: string) =>
        !result.ok && result.error.input === side ? refusalMarks(result.error, strings) : [];
      before.mark(was.doc, marks('old'));
      after.mark(now.doc, marks('new'));
      return { ...result, edition };
    }, [before, after, was.doc, now.doc, hasBoth, edition, lang, strings]),
  );
  const result = progress.value?.edition === edition ? progress.value : undefined;
  const report = result?.ok ? result.report : undefined;
  const refusal = result?.ok === false ? result.error : undefined;
  const reportView = useMemo(() => report && <DiffView report={report} />, [report]);

  const sources = { old: before, new: after };
  const drops = { old: useDrop(before), new: useDrop(after) };
  const refused = refusal?.input ?? 'old';
  const actions = (
    <>
      <Download
        format="JSON"
        fileName="forecall-diff.json"
        value={report && !progress.isBusy ? () => report : undefined}
      />
      <CopyLink content={() => ({ view: 'compare', before: before.file, after: after.file })} />
    </>
  );
  const status = report ? compare.changes(report.changes.length) : '';

  return (
    <div class="split">
      <div class="inputs">
        {SIDES.map((side) => (
          <div {...drops[side]}>
            <Pane
              source={sources[side]}
              label={compare.inputs[side]}
              prompt={compare.prompts[side]}
              refusal={side === refused ? refusal : undefined}
            />
          </div>
        ))}
      </div>
      {hasBoth ? (
        <Results key={edition} progress={progress} status={status} actions={actions}>
          {refusal && (
            <Refusal title={compare.refused[refused]} error={refusal} source={sources[refused]} />
          )}
          {reportView}
        </Results>
      ) : (
        <Introduction workspace={workspace} />
      )}
    </div>
  );
}

function Introduction({ workspace }: { workspace: Workspace }): JSX.Element {
  const { compare } = useStrings();
  return (
    <div class="sheet welcome">
      <div class="welcome-intro">
        <h1 class="headline">{compare.question}</h1>
        <p class="lead">{compare.lead}</p>
      </div>
      <ExampleList names={['rugPull']} workspace={workspace} />
      <Section id="baselines" title={compare.baselineTitle}>
        <p>
          <Prose text={compare.baseline} />
        </p>
      </Section>
    </div>
  );
}
