// Approving many servers, and removing pins that are no longer used.
import { expect, test } from 'vitest';
import { ADD, ECHO, tool } from '../baseline/support.js';
import { CURSOR, fates, machine } from './support.js';

const SHOUT = tool('shout', 'Repeats a text loudly.');

function upgraded() {
  const box = machine();
  box.configure(CURSOR, { calc: box.entry('a'), echo: box.entry('b') });
  box.check();
  box.write('a.json', [ADD, SHOUT]);
  box.write('b.json', [ECHO, SHOUT]);
  box.check();
  return { ...box, states: () => fates(box.json(['servers'])) };
}

test("approve --all goes through the project's store and the user's", () => {
  const box = upgraded();
  box.run(['baseline', 'c.json']);
  box.write('c.json', [SHOUT]);
  expect(box.run(['check', 'c.json']).status).toBe(1);
  expect(box.run(['approve', '--all']).status).toBe(2);
  expect(box.states()).toEqual({ calc: 'pending', echo: 'pending' });

  expect(box.run(['approve', '--all', '--yes']).status).toBe(0);
  expect(box.states()).toEqual({ calc: 'pinned', echo: 'pinned' });
  expect(box.run(['check', 'c.json']).status).toBe(0);
  expect(box.run(['approve', '--all'])).toMatchObject({
    status: 0,
    stdout: 'Nothing awaits approval.\n',
  });
});

test('servers shows a pin that no config uses, and forget removes it', () => {
  const box = upgraded();
  box.configure(CURSOR, { calc: { ...box.entry('a'), disabled: true } });
  expect(box.json(['servers']).unusedPins).toMatchObject([{ label: 'echo' }]);
  expect(box.run(['forget', 'echo']).status).toBe(2);
  expect(box.run(['servers']).stdout).toMatch(/none of these configs uses\n {2}echo/);

  expect(box.run(['forget', 'echo', '--yes']).status).toBe(0);
  expect(box.json(['servers']).unusedPins).toEqual([]);
  expect(box.run(['forget', 'echo', '--yes']).stderr).toContain('No pin has the label');
  box.configure(CURSOR, { echo: box.entry('b') });
  expect(fates(box.check())).toEqual({ echo: 'pinned' });
});

test("a server that the user's settings skip passes, unless a change is pending", () => {
  const box = upgraded();
  box.run(['approve', 'calc', '--yes']);
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the client's own syntax
  const echo = { ...box.entry('b'), env: { KEY: '${input:key}' } };
  box.configure(CURSOR, { calc: box.entry('a'), echo });
  const settings = { skip: [{ server: 'echo', reason: 'The client asks for its key.' }] };
  box.write('forecall.config.json', settings);
  expect(box.check().exit).toBe(2);

  box.write('home/settings/forecall/forecall.config.json', settings);
  const options = {
    env: { XDG_CONFIG_HOME: `${box.root}/home/settings`, APPDATA: `${box.root}/home/settings` },
  };
  const pending = box.check([], options);
  expect([pending.exit, pending.servers[1].error.code]).toEqual([1, 'awaits_approval']);
  box.run(['approve', 'echo', '--yes']);
  const approved = box.check([], options);
  expect([approved.exit, fates(approved)]).toEqual([0, { calc: 'unchanged', echo: 'settings' }]);
  expect(fates(box.json(['servers'], options)).echo).toBe('settings');
});
