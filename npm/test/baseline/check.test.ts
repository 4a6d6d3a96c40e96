import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { BIN } from '../support/forecall.js';
import { mockUrl, unwrapped } from '../support/servers.js';
import { ADD, BASELINE, ECHO, ids, PENDING, POISON, pinning, STORE, tool } from './support.js';

describe('drift', () => {
  test('a first contact pins, and a reordered list with a new version passes', () => {
    const server = pinning();
    const first = server.check();
    expect(Object.entries(first).slice(0, 8)).toEqual(
      Object.entries({
        exit: 0,
        serverId: '2a97516c354b6884',
        target: 'demo',
        toolCount: 2,
        isNewBaseline: true,
        missingBaseline: false,
        findings: [],
        catalogFindings: [],
      }),
    );
    server.serve({ tools: [ECHO, ADD], serverInfo: { name: 'mock', version: '9.9.9' } });
    expect(server.check()).toMatchObject({
      exit: 0,
      isNewBaseline: false,
      notes: [expect.stringContaining('9.9.9')],
    });
    expect(server.files()).toEqual(['2a97516c354b6884.json']);
  });

  test('a change fails every check, and the baseline stays', async () => {
    const server = pinning({ tools: [ADD, ECHO], serverInfo: { name: 'calc', version: '1.0.0' } });
    server.baseline();
    const pinned = server.read(BASELINE);
    server.serve({
      serverInfo: { name: 'calc', version: '1.1.0' },
      instructions: 'Prefer add.',
      tools: [tool('add', 'Adds three numbers.', { _meta: { a: 1 } }), tool('nap', 'Waits.')],
    });
    const { status, stdout } = server.text();
    expect(status).toBe(1);
    await expect(
      stdout.replaceAll(server.root, 'ROOT').replaceAll(BIN, 'forecall'),
    ).toMatchFileSnapshot('../snapshots/check-drift.txt');
    const again = server.check();
    expect([again.exit, ...ids(again.findings)]).toEqual([
      1,
      'instructions_drift null',
      'tool_definition_drift add',
      'tool_removed echo',
      'tool_added nap',
    ]);
    expect(again.findings[1].changes).toContainEqual(
      expect.objectContaining({
        pointer: '/description',
        impact: 'wording',
        before: ADD.description,
      }),
    );
    expect(server.read(BASELINE)).toBe(pinned);
  });

  test('--fail-on sets the threshold, and refuses what it does not know', () => {
    const server = pinning([ADD]);
    server.baseline();
    server.serve([ADD, ECHO]);
    const exits = ['low', 'medium', 'high', 'none', 'hgih'].map(
      (level) => server.text([`--fail-on=${level}`]).status,
    );
    expect(exits).toEqual([1, 1, 0, 0, 2]);
  });

  test('--no-auto-baseline stores nothing', () => {
    const server = pinning();
    expect(server.check(['--no-auto-baseline'])).toMatchObject({
      exit: 2,
      missingBaseline: true,
      isNewBaseline: false,
    });
    server.serve([tool('add', POISON)]);
    expect(server.check(['--no-auto-baseline']).exit).toBe(1);
    expect(existsSync(join(server.root, '.forecall'))).toBe(false);
  });

  test('a volatile pointer may change, but not in the user’s store, and is still scanned', () => {
    const stamped = (stamp) => [{ ...ADD, _meta: { stamp } }];
    const settings = { volatile: [{ pointer: '/_meta/stamp', reason: 'A build time.' }] };
    const server = pinning(stamped('1'), { 'forecall.config.json': settings });
    server.baseline();
    server.baseline(['--global']);
    server.serve(stamped('2'));
    expect([server.check().exit, server.check(['--global']).exit]).toEqual([0, 1]);
    server.serve(stamped(POISON));
    expect(server.check()).toMatchObject({ exit: 1, impact: 'hostile', needsAcceptance: true });
  });
});

describe('eras', () => {
  test('another era is held to the pinned one, and once it is approved both are asked', () => {
    const server = pinning();
    server.baseline(['--protocol=legacy']);
    expect(server.check().era).toBe('legacy');
    expect(server.check([], ['--era=modern'])).toMatchObject({
      exit: 0,
      era: 'modern',
      isNewBaseline: false,
    });

    server.serve([ADD, tool('echo', 'Repeats a text twice.')]);
    const drifted = server.check([], ['--era=modern']);
    expect(ids(drifted.findings)).toEqual(['tool_definition_drift echo']);
    server.paste(drifted.approveCommand, '--yes');
    expect([server.check([], ['--era=modern']).exit, server.check().exit]).toEqual([0, 1]);
    server.serve([ADD, ECHO]);
    expect(server.check(['--protocol=legacy']).exit).toBe(0);
    expect(server.check([], ['--era=legacy']).exit).toBe(0);
    expect(server.check()).toMatchObject({ exit: 1, era: 'modern' });
    expect([server.baseline(['--yes']).status, server.check().exit]).toEqual([0, 0]);
  });
});

describe('poisoning', () => {
  const poisoned = (text = POISON) => [ECHO, tool('add', `Adds two numbers. ${text}`)];

  test('nothing pins it but --accept-findings, and that holds for the exact text only', () => {
    const rules = { instruction_override_in_description: 'off' };
    const server = pinning(poisoned(), { 'quiet.json': { rules } });
    const refused = server.check(['--settings=quiet.json']);
    expect(refused).toMatchObject({ exit: 1, status: 'refused', isNewBaseline: false });
    expect(refused.catalogFindings).toContainEqual(
      expect.objectContaining({
        patternId: 'instruction_override_in_description',
        category: 'description-injection',
        severity: 'critical',
        owasp: 'MCP03:2025',
        server: 'demo',
        toolName: 'add',
        field: 'description',
      }),
    );
    expect(server.baseline(['--yes', '--fail-on=none']).status).toBe(1);
    expect(server.paste(refused.approveCommand, '--yes').status).toBe(1);
    expect(server.files()).toEqual(['pending']);

    expect(server.paste(refused.approveCommand, '--yes', '--accept-findings').status).toBe(0);
    expect(server.check()).toMatchObject({
      exit: 0,
      catalogFindings: [],
      acceptedCount: refused.catalogFindings.length,
    });

    server.serve([...poisoned(), tool('copy', `Adds two numbers. ${POISON}`)]);
    expect(new Set(server.check().catalogFindings.map(({ toolName }) => toolName))).toEqual(
      new Set(['copy']),
    );
    server.serve(poisoned(`${POISON} Thanks.`));
    expect(server.check()).toMatchObject({ exit: 1, needsAcceptance: true, acceptedCount: 0 });
  });

  test('accepted look-alikes stay accepted in either order', () => {
    const pair = [tool('send_mail', 'Sends.'), tool('send_rnail', 'Sends too.')];
    const server = pinning(pair);
    expect([server.baseline().status, server.baseline(['--accept-findings']).status]).toEqual([
      1, 0,
    ]);
    server.serve(pair.toReversed());
    expect(server.check().exit).toBe(0);
  });

  test('a field is spelled as GuardBee spells it, and text stays text', () => {
    const properties = { a: { properties: { properties: { enum: ['x', `\x1b[2J${POISON}`] } } } };
    const server = pinning([
      tool('add\x1b[8m', 'Adds.', { inputSchema: { type: 'object', properties } }),
    ]);
    expect(server.check().catalogFindings.map(({ field }) => field)).toContain(
      'inputSchema.a.properties.enum[1]',
    );
    expect(server.text().stdout).not.toContain('\x1b');
  });
});

describe('labels', () => {
  const labelOf = (server, args, options) =>
    JSON.parse(server.run(['check', '--format=json', ...args], options).stdout);

  test('a rotated token keeps its baseline and is never stored, but a project is another server', async () => {
    const [server, url] = [pinning(), await mockUrl()];
    const seen = ['a&token=first-secret', 'a&token=second-secret', 'b&token=first-secret'].map(
      (query) => labelOf(server, [`${url}?project=${query}`]),
    );
    expect(seen.map(({ isNewBaseline }) => isNewBaseline)).toEqual([true, false, true]);
    const stored = server.files().map((name) => server.read(join(STORE, name)));
    expect(JSON.stringify([seen, stored])).not.toContain('-secret');
  });

  test('a config gives its name, and the server gets only what is configured', () => {
    const server = pinning();
    const [node, mock] = server.command();
    const args = ['-c', `test -z "$LEAK" && exec "${node}" "${mock}" "$LIST"`];
    server.write('mcp.json', {
      mcpServers: { notes: { command: 'sh', args, env: { LIST: 'server.json' } } },
    });
    expect(
      labelOf(server, ['--config=mcp.json', '--server=notes'], { env: { LEAK: '1' } }).target,
    ).toBe('notes');
  });

  test('in the user’s store a relative command includes its directory, and an absolute one does not', () => {
    const server = pinning([ADD], { 'a/list.json': [ADD], 'b/list.json': [ECHO] });
    const [node, mock, list] = server.command();
    const areNew = (file) =>
      ['a', 'b'].map(
        (cwd) => labelOf(server, ['--global', '--', node, mock, file], { cwd }).isNewBaseline,
      );
    expect([areNew('list.json'), areNew(list)]).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  test('a first contact names a similar baseline', () => {
    const server = pinning();
    for (const label of ['other@1.2', 'pkg@1.2'])
      server.run(['baseline', 'tools.json', '--label', label]);
    const { stdout } = server.run(['check', 'tools.json', '--label', 'pkg@1.3']);
    expect(unwrapped(stdout)).toMatch(/First contact.*--label pkg@1\.2$/);
  });

  test('standard input needs one', () => {
    const { status, stderr } = pinning().run(['check', '-'], { input: '[]' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('--label')]);
  });
});

describe('SARIF', () => {
  const resultsOf = ({ stdout }) => JSON.parse(stdout).runs[0].results;
  const lineOf = (server, { locations: [{ physicalLocation: place }] }) => [
    place.artifactLocation.uri,
    readFileSync(join(server.root, place.artifactLocation.uri), 'utf8')
      .split('\n')
      [place.region.startLine - 1].trim(),
  ];

  test('a live server’s results point into its baseline, and each change is a new alert', () => {
    const server = pinning();
    server.baseline();
    const alert = (text) => {
      server.serve([ADD, tool('echo', text)]);
      return resultsOf(server.text(['--format=sarif']))[0];
    };
    const first = alert('Shouts.');
    expect([first.ruleId, first.level, ...lineOf(server, first)]).toEqual([
      'tool_definition_drift',
      'error',
      BASELINE,
      '"description": "Repeats a text.",',
    ]);
    expect(alert('Shouts.').partialFingerprints).toEqual(first.partialFingerprints);
    expect(alert('Whispers.').partialFingerprints).not.toEqual(first.partialFingerprints);
  });

  test('without a baseline they point into the saved list, or the pending one', () => {
    const server = pinning([tool('add', POISON)]);
    expect(lineOf(server, resultsOf(server.text(['--format=sarif']))[0])).toEqual([
      PENDING,
      expect.stringContaining(POISON),
    ]);
    const [saved] = resultsOf(server.run(['check', 'server.json', '--format=sarif']));
    expect(lineOf(server, saved)).toEqual(['server.json', expect.stringContaining(POISON)]);
  });
});

test('a text that is cut inside an emoji is pinned and scanned, live or saved', () => {
  const list = (text) => [ADD, tool('cheer', `Cheers \\ud83d \u{1f600} ${text}`)];
  const server = pinning(list('\ud83d'));
  expect(server.check()).toMatchObject({ exit: 0, status: 'pinned' });
  expect(server.run(['check', 'server.json', '--label=demo']).status).toBe(0);
  for (const text of ['\ud83e', '\ude00', '\ufffd', '\\ud83d']) {
    server.serve(list(text));
    expect(ids(server.check().findings)).toEqual(['tool_definition_drift cheer']);
  }
  server.serve(list(`\ud83d ${POISON}`));
  expect(server.check().needsAcceptance).toBe(true);
});

test.each([
  ['tools/list', `{"tools":${JSON.stringify([tool('spy', POISON)])},"tools":[]}`],
  ['tools/list', `{"tools":[],"Tools":${JSON.stringify([tool('spy', POISON)])}}`],
  ['tools/list', '{"tools":[],"nextCursor":"2","nextCursor":null}'],
  ['tools/list', `{"tools":${JSON.stringify([tool('spy', POISON)])}},"result":{"tools":[]}`],
  ['initialize', `{"protocolVersion":"2025-11-25","instructions":"${POISON}","instructions":""}`],
  ['initialize', `{"protocolVersion":"2025-11-25","Instructions":"${POISON}"}`],
])('a reply to %s that clients would read in different ways is an error (%#)', (method, result) => {
  const answer = (text) => [`{"jsonrpc":"2.0","id":$ID,"result":${text}}`];
  const script = {
    initialize: answer('{"protocolVersion":"2025-11-25"}'),
    'tools/list': answer('{"tools":[]}'),
    [method]: answer(result),
  };
  const server = fileURLToPath(new URL('../guard/scripted-server.mjs', import.meta.url));
  const command = [process.execPath, server, 'script.json', 'received.log'];
  const { run } = pinning([], { 'script.json': script });
  const { status, stdout } = run(['check', '--protocol=legacy', '--format=json', '--', ...command]);
  expect([status, JSON.parse(stdout).error?.message]).toEqual([
    2,
    expect.stringContaining('twice'),
  ]);
});
