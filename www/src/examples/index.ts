// An imaginary railway's server. The attacks are inert: their addresses cannot exist.
import type { Content } from '../share/link.js';
import approved from './approved.json?raw';
import good from './good.json?raw';
import poisoned from './poisoned.json?raw';
import poor from './poor.json?raw';
import updated from './updated.json?raw';

/** The file has its invisible characters as JSON escapes. A server would send them raw. */
function unescaped(json: string): string {
  return json.replace(/\\u(\w{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export const EXAMPLES = {
  good: { view: 'lint', list: { path: 'good.json', text: good } },
  poor: { view: 'lint', list: { path: 'poor.json', text: poor } },
  poisoned: { view: 'lint', list: { path: 'poisoned.json', text: unescaped(poisoned) } },
  rugPull: {
    view: 'compare',
    before: { path: 'approved.json', text: approved },
    after: { path: 'updated.json', text: updated },
  },
} satisfies Record<string, Content>;

export type ExampleName = keyof typeof EXAMPLES;
export const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];
