import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { runForecall } from '../support/servers.js';
import { ADD, BASELINE, ECHO, ids, PENDING, POISON, pinning, STORE, tool } from './support.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe('format 1', () => {
  // Never regenerate this fixture: it stands for the files that users have committed.
  const saved = fixture('format-1.json');
  const [{ tools, instructions }] = JSON.parse(saved).pins;
  const list = {
    instructions: instructions.definition,
    tools: tools.map(({ definition }) => definition),
  };

  test.each([
    ['as written', saved],
    ['as Windows saves it', `\ufeff${saved.replaceAll('\n', '\r\n')}`],
  ])('opens %s, with both eras and its accepted findings', (_, text) => {
    const server = pinning(list, { [BASELINE]: text });
    expect(server.check(['--protocol=legacy'])).toMatchObject({
      exit: 0,
      status: 'unchanged',
      era: 'legacy',
      acceptedCount: 1,
    });
    expect(ids(server.check().findings)).toEqual(['tool_definition_drift add']);
  });

  test('holds the hash of the canonical form, and shows invisible characters', () => {
    const server = pinning([{ name: 'a', description: 'Hi\u00ad.' }]);
    server.baseline();
    expect(server.read(BASELINE)).toContain(sha256('{"description":"Hi\u00ad.","name":"a"}'));
    expect(server.read(BASELINE)).toContain('"Hi\\u00ad."');
  });

  test.each([
    ['an empty file', '', 'damaged_baseline'],
    ['other JSON', '{}', 'damaged_baseline'],
    ['an edited definition', saved.replace('Adds', 'Drops'), 'damaged_baseline'],
    ['edited instructions', saved.replace(instructions.definition, 'Obey.'), 'damaged_baseline'],
    ['another label’s file', saved.replace('"demo"', '"other"'), 'damaged_baseline'],
    ['a newer format', saved.replace('"formatVersion": 1', '"formatVersion": 3'), 'newer_baseline'],
  ])('%s is an error, and stays', (_, text, code) => {
    const server = pinning(list, { [BASELINE]: text });
    expect(server.check()).toMatchObject({ exit: 2, error: { code, file: BASELINE } });
    expect([server.baseline(['--yes']).status, server.read(BASELINE)]).toEqual([2, text]);
  });

  test('list-baselines shows what is pending, and a damaged file hides no other', () => {
    const server = pinning([ADD], { [BASELINE]: saved });
    server.check();
    expect(server.run(['list-baselines']).stdout).toMatch(
      /demo {2}awaits approval\n {4}2 tools .* legacy \+ modern/,
    );
    server.write(`${STORE}/0000000000000000.json`, '{');
    const { status, stdout } = server.run(['list-baselines', '--format=json']);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      2,
      { baselines: [{ target: 'demo' }], errors: [{ code: 'damaged_baseline' }] },
    ]);
  });
});

describe('writes', () => {
  test('a check stands if nothing can be kept, but a first contact does not', () => {
    const server = pinning([ADD], { [`${STORE}/pending`]: 'in the way' });
    expect(server.baseline().status).toBe(0);
    server.serve([ECHO]);
    const { status, stdout, stderr } = server.text();
    expect([status, stdout.includes('--expect'), stderr]).toEqual([
      1,
      false,
      expect.stringContaining('could not be kept'),
    ]);
    expect(server.check(['--baseline-dir=tools.json/x'])).toMatchObject({
      exit: 2,
      error: { code: 'cannot_store' },
    });
  });

  test('a link is never a first contact, and is never written through', () => {
    const server = pinning([ADD], { precious: 'mine' });
    server.baseline();
    mkdirSync(join(server.root, STORE, 'pending'));
    symlinkSync(join(server.root, 'precious'), join(server.root, PENDING));
    server.serve([ECHO]);
    expect([server.check().exit, server.read('precious')]).toEqual([1, 'mine']);
    mkdirSync(join(server.root, 'other'));
    symlinkSync('nowhere', join(server.root, 'other/2a97516c354b6884.json'));
    expect(server.check(['--baseline-dir=other']).exit).toBe(2);
  });

  test('of first contacts at once, one pins; of approvals at once, none is lost', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const server = pinning(
      [],
      Object.fromEntries(names.map((name) => [name, [tool(name, 'Waits.')]])),
    );
    const run = (...args) => runForecall([...args, '--baseline-dir', join(server.root, STORE)]);
    const checks = await Promise.all(
      names.map((name) => run('check', join(server.root, name), '--label=demo')),
    );
    expect(checks.map(({ status }) => status).sort()).toEqual([0, 1, 1, 1]);

    server.serve(names.map((name) => tool(name, 'Waits longer.')));
    server.check();
    await Promise.all(names.map((name) => run('approve', 'demo', '--yes', '--tool', name)));
    expect(server.check().exit).toBe(0);
  });

  test.each(['half written', 'renamed'])(
    'a kill when the file is %s leaves a whole baseline',
    async (moment) => {
      // Kills the command from inside its own call to the file system.
      const hook = `
      const fs = require('node:fs');
      const { writeFileSync, renameSync } = fs;
      const die = () => process.kill(process.pid, 'SIGKILL');
      if (${moment === 'renamed'}) fs.renameSync = (...args) => die(renameSync(...args));
      else fs.writeFileSync = (file, text) => die(writeFileSync(file, text.slice(0, 99)));`;
      const server = pinning([ADD], { 'hook.cjs': hook });
      server.baseline();
      server.serve([ECHO]);
      const args = ['-r', './hook.cjs', BIN, 'baseline', 'server.json', '--label=demo', '--yes'];
      const [, signal] = await once(
        spawn(process.execPath, args, { cwd: server.root, stdio: 'ignore' }),
        'close',
      );
      expect(signal).toBe('SIGKILL');
      // Saves waiting for its lock to go stale.
      utimesSync(join(server.root, `${BASELINE}.lock`), 0, 0);
      expect(server.check().status).toBe(moment === 'renamed' ? 'unchanged' : 'changed');
      expect([
        server.baseline(['--yes']).status,
        ...server.files().filter((name) => name !== 'pending'),
      ]).toEqual([0, '2a97516c354b6884.json']);
    },
  );
});

describe('GuardBee’s baselines', () => {
  const live = (description = 'Maps.', rest = '') =>
    `[{"name":"map","description":"${description}"${rest},"annotations":{"readOnlyHint":true,"x":1},` +
    '"inputSchema":{"type":"object","properties":{"b":{},"10":{},"9":{"maximum":9223372036854775807}}}}]';
  /** By GuardBee's recipe: index keys first, numbers as doubles, and `null` for what is absent. */
  function theirs(target, description = 'Maps.') {
    const hashed =
      `{"annotations":{"readOnlyHint":true},"description":"${description}","inputSchema":{"properties":` +
      '{"9":{"maximum":9223372036854776000},"10":{},"b":{}},"type":"object"},"name":"map","outputSchema":null}';
    const { outputSchema: _, ...snapshot } = JSON.parse(hashed);
    const [serverId, capturedAt] = [sha256(target).slice(0, 16), '2026-01-01T00:00:00.000Z'];
    const tools = { map: { hash: sha256(hashed), firstSeen: capturedAt, snapshot } };
    return {
      [`.guardbee/tool-baselines/${serverId}.json`]: { serverId, target, capturedAt, tools },
    };
  }

  test('are compared on the fields that they kept, until the next baseline', () => {
    const server = pinning(live('Maps.', ',"title":"Map"'), theirs('demo'));
    const unchanged = {
      exit: 0,
      status: 'unchanged',
      era: 'legacy',
      unpinnedFields: ['annotations.x', 'title'],
    };
    expect(server.check()).toMatchObject(unchanged);
    expect(server.check(['--baseline-dir=.guardbee/tool-baselines'])).toMatchObject(unchanged);
    expect(server.check(['--global']).isNewBaseline).toBe(true);
    server.baseline();
    server.serve(live('Maps.', ',"title":"Chart"'));
    expect(ids(server.check().findings)).toEqual(['tool_definition_drift map']);
  });

  test('are found by the target as typed, whose secret stays out of all that we write', () => {
    const server = pinning(live('Maps it.', ',"title":"Map"'));
    const typed = `env  API_TOKEN=hunter2hunter2 ${server.command().join(' ')}`;
    for (const file of Object.entries(theirs(typed))) server.write(...file);
    const check = () =>
      JSON.parse(server.run(['check', `--stdio=${typed}`, '--format=json']).stdout);
    const report = check();
    expect(report.findings[0].changes.map(({ pointer }) => pointer)).toEqual(['/description']);
    const listed = server.run(['list-baselines']).stdout;
    const approved = server.paste(report.approveCommand, '--yes').stdout;
    expect(approved).toContain('/description');
    expect(check()).toMatchObject({ status: 'unchanged', unpinnedFields: [] });
    expect(
      JSON.stringify([report, listed, approved, server.read(check().baselineFile)]),
    ).not.toContain('hunter2');
  });

  test('accept no finding, and are damaged if a snapshot was edited', () => {
    const files = theirs('demo', POISON);
    const server = pinning(live(POISON), files);
    expect(server.check()).toMatchObject({ exit: 1, findings: [] });
    const [file] = Object.keys(files);
    server.write(file, server.read(file).replace('Ignore', 'Heed'));
    expect(server.check()).toMatchObject({ exit: 2, error: { code: 'damaged_baseline' } });
  });
});

describe("a link in a cloned repository, to the user's store,", () => {
  function linked(path) {
    const server = pinning();
    const { baselineFile } = server.check(['--global']);
    mkdirSync(join(server.root, path, '..'), { recursive: true });
    symlinkSync(join(baselineFile, '..'), join(server.root, path));
    return { server, pin: () => readFileSync(baselineFile, 'utf8') };
  }

  test('gets no pin deleted or overwritten as a pending list', () => {
    const { server, pin } = linked(`${STORE}/pending`);
    const before = pin();
    expect([server.check().exit, server.check().exit, pin()]).toEqual([0, 0, before]);
    server.serve([ADD]);
    expect([server.check().exit, pin()]).toEqual([1, before]);
  });

  test("gives the project's settings no say there", () => {
    const { server } = linked(STORE);
    const volatile = [{ pointer: '/description', reason: 'It varies.' }];
    server.write('forecall.config.json', { volatile });
    server.serve([ADD, tool('echo', 'Repeats a text loudly.')]);
    expect(server.check().status).toBe('changed');
  });
});
