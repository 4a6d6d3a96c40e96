import { TARGETS, type TargetName } from 'forecall/browser';
import { Source } from './editor/source.js';
import type { Content } from './share/link.js';
import { Observed } from './ui/observed.js';

export const VIEWS = ['lint', 'compare', 'rules'] as const;
export type View = (typeof VIEWS)[number];

const DEFAULT_TARGETS = TARGETS.filter(({ name, isDefault }) => isDefault && name !== 'spec').map(
  ({ name }) => name,
);

/** All that the person has given the page. It outlives a change of view, and is never stored. */
export class Workspace extends Observed<{ view: View; targets: TargetName[] }> {
  readonly list = new Source('tools.json');
  readonly before = new Source('before.json');
  readonly after = new Source('after.json');

  constructor() {
    super({ view: 'lint', targets: DEFAULT_TARGETS });
  }

  /** Shows a link's content, or an example. */
  open(content: Content): void {
    if (content.view === 'lint') {
      this.list.load(content.list);
      if (content.targets) this.set({ targets: content.targets });
    } else {
      this.before.load(content.before);
      this.after.load(content.after);
    }
    this.set({ view: content.view });
  }
}
