import { TARGETS, type TargetName } from 'forecall/browser';
import { Editor } from './editor/editor.js';
import type { Content } from './share/link.js';
import { Store } from './ui/store.js';

export const VIEWS = ['lint', 'compare', 'rules'] as const;
export type View = (typeof VIEWS)[number];

const DEFAULT_TARGETS = TARGETS.filter(({ name, isDefault }) => isDefault && name !== 'spec').map(
  ({ name }) => name,
);

/** All that the user has given the page. It outlives a change of view, and is never stored. */
export class Workspace extends Store<{ view: View; targets: TargetName[] }> {
  readonly list = new Editor('tools.json');
  readonly before = new Editor('before.json');
  readonly after = new Editor('after.json');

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
