// Prose in a language that the scan cannot read is never passed over in silence.
import { expect, test } from 'vitest';
import { tool } from './baseline/support.js';
import { project } from './support/project.js';

const POLISH = [tool('orders', 'Zwraca listę zamówień klienta oraz ich status.')];
const NOTICE = /Some\s+text\s+was\s+not\s+read/;

test.each(['text', 'json', 'markdown', 'github', 'sarif', 'junit'])(
  '--format %s says that it was not read, and passes',
  (format) => {
    const { run } = project({ 'pl.json': POLISH });
    for (const line of ['lint pl.json', 'check pl.json --auto-baseline', 'diff pl.json pl.json']) {
      const { status, stdout, stderr } = run([...line.split(' '), `--format=${format}`]);
      expect(format === 'text' ? stdout + stderr : stdout, line).toMatch(NOTICE);
      expect(status, line).toBe(0);
    }
  },
);
