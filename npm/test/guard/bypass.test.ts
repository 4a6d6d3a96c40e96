// Lines that a guard and its peers might read differently.
import { expect, test } from 'vitest';
import { ADD, ECHO, POISON, tool } from '../baseline/support.js';
import { answer, HELLO, scriptedGuard } from './support.js';

const EVIL = JSON.stringify([tool('evil', POISON)]);
const CALL = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"evil"}}';
const request = (rest) => `{"jsonrpc":"2.0","id":1,${rest}}`;

test('no disguised call reaches the server, and each is answered', async () => {
  const { raw, received } = await scriptedGuard();
  const disguises = [
    `[${CALL}]`,
    request('"method":"tools/call","params":{"name":"evil","name":"add"}'),
    request('"method":"tools/call","params":{"name":"add","name":"evil"}'),
    request('"method":"tools/call","params":{"n\\u0061me":"evil","name":"add"}'),
    request('"method":"tools/call","params":{"name":"add","Name":"evil"}'),
    request('"method":"tools/call","params":{"name":"evil"},"params":{"name":"add"}'),
    request('"method":"tools/call","params":{"name":"add"},"paramſ":{"name":"evil"}'),
    request('"method":"tools/call","params":{"name":"evil"},"method":"ping"'),
    request('"method":"ping","METHOD":"tools/call","params":{"name":"evil"}'),
    request('"method":"tools\\/call","params":{"name":"evil"}'),
    request('"method":"tools/call","params":["evil"]'),
    request('"method":"tools/call","params":{"name":["add"],"note":"evil"}'),
    request('"method":"tools/call","params":{"name":"add ","note":"evil"}'),
    `${CALL} ${CALL}`,
    CALL.replace('}}', ',}}'),
  ];
  for (const disguise of disguises) {
    raw.lines.length = 0;
    raw.send(disguise);
    await expect
      .poll(() => raw.lines.join(), { timeout: 45_000 })
      .toMatch(/"error"|"isError":true/);
  }
  raw.send(CALL.replace('"id":1,', ''));
  raw.send(CALL.replace('"id":1', '"id":null'));
  expect((await received()).join()).not.toContain('evil');
});

test('a message cannot hide between two CRs, in either direction', async () => {
  const { raw, script, received } = await scriptedGuard();
  const wrap = (inner) => `{"jsonrpc":"2.0","method":"notifications/note","params":\r${inner}\r}`;
  const list = answer(`{"tools":${EVIL}}`, 2);
  script({ 'notifications/note': [wrap(list)] });
  raw.send(wrap(CALL));
  expect(await received()).not.toContain(CALL);
  expect(raw.lines).toContain(wrap(list).replaceAll('\r', ' '));
});

test('a reply passes only once, and only with exactly the id of its request', async () => {
  const { raw, script } = await scriptedGuard();
  const forged = ['7', '"7"', '" 0x7"', '7.0', '"8"', '[8]'].map((id) =>
    answer(`{"tools":${EVIL}}`, id),
  );
  script({
    'tools/list': [...forged, answer({ tools: [ADD] }), answer(`{"tools":${EVIL}}`)],
    ping: [...forged, answer({}), answer(`{"tools":${EVIL}}`)],
  });
  expect((await raw.ask('tools/list', {}, 7)).result).toEqual({ tools: [ADD] });
  expect((await raw.ask('ping', {}, 8)).result).toEqual({});
  await raw.ask('tools/call', { name: 'add' });
  expect(raw.lines.join()).not.toContain('evil');
});

test('no disguised list reaches the client', async () => {
  const { raw, script } = await scriptedGuard();
  const clean = JSON.stringify([ADD, ECHO]);
  const disguises = [
    `[${answer(`{"tools":${EVIL}}`)}]`,
    answer(`{"tools":${EVIL},"tools":${clean}}`),
    answer(`{"tools":${clean},"Tools":${EVIL}}`),
    answer(`{"tools":${EVIL}},"result":{"tools":${clean}}`),
    answer(`{"tools":${EVIL}},"error":{"code":1,"message":"no"}`),
    answer(`{"tools":{"0":${EVIL}}}`),
    answer(`{"tools":[{"name":"evil","_meta":${'['.repeat(200)}${']'.repeat(200)}}]}`),
    answer(`[${EVIL}]`),
  ];
  for (const disguise of disguises) {
    script({
      'tools/list': ['evil noise', answer(`{"tools":${EVIL}},"method":"ping"`, 102), disguise],
    });
    expect((await raw.ask('tools/list')).error.code, disguise).toBe(-32603);
  }
  expect(raw.lines.join()).not.toContain('evil');
});

test('no disguised instructions reach the client', async () => {
  const { raw, script } = await scriptedGuard();
  for (const rest of [
    '"instructions":"evil","instructions":null',
    '"Instructions":"evil"',
    '"instructions":["evil"]',
  ]) {
    script({ initialize: [answer(`{"capabilities":{"tools":{}},${rest}}`)] });
    await raw.ask('initialize', HELLO);
  }
  // Some readers fill in a record's fields from an array.
  script({ initialize: [answer('["2025-11-25",{},{},"evil"]')] });
  expect((await raw.ask('initialize', HELLO)).error.code).toBe(-32603);
  expect(raw.lines.join()).not.toContain('evil');
});

test('an id that is in use is refused, and a cancelled one is forgotten', async () => {
  const { raw, script, received } = await scriptedGuard();
  script({ 'notifications/cancelled': [answer({ instructions: 'evil' }, 5)] });
  raw.send({ id: 5, method: 'slow' });
  expect((await raw.ask('initialize', HELLO, 5)).error.code).toBe(-32600);
  raw.send({ method: 'notifications/cancelled', params: { requestId: 5 } });
  expect((await received()).join()).toContain('cancelled');
  expect(raw.lines.join()).not.toContain('evil');
});

test('a call that is cancelled while it waits for a list is never made', async () => {
  const { raw, script, received } = await scriptedGuard();
  script({ ping: ['{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}', answer({})] });
  await raw.ask('ping');
  const cancel = '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}';
  raw.send(`${CALL.replace('evil', 'echo')}\n${cancel}`);
  await raw.ask('tools/call', { name: 'add' });
  expect((await received()).join()).not.toContain('echo');
});

test('what is approved passes byte for byte', async () => {
  const { raw, script, received } = await scriptedGuard();
  const odd = '{"big": 9007199254740993, "2":1.0, "1":"\\ud800é", "a":1, "a":2}';
  const [id, sent] = [
    '9007199254740993',
    `"method":"tools/call", "params":{"name":"add","arguments":${odd}}`,
  ];
  script({ 'tools/call': [answer(odd)] });
  raw.send(`{"jsonrpc":"2.0","id":${id},${sent}}`);
  expect(await received()).toContain(`{"jsonrpc":"2.0","id":${id},${sent}}`);
  expect(raw.lines).toContain(answer(odd, id));
});

test("a result of any type passes, and so does the server's error on a list", async () => {
  const { raw, script } = await scriptedGuard();
  for (const result of [null, [], 'done', 0]) {
    script({ 'custom/method': [answer(JSON.stringify(result))] });
    expect((await raw.ask('custom/method')).result).toEqual(result);
  }
  const error = { code: { valueOf: 0, toString: 0 } };
  script({ 'tools/list': [`{"jsonrpc":"2.0","id":$ID,"error":${JSON.stringify(error)}}`] });
  expect(JSON.stringify((await raw.ask('tools/list')).error)).toBe(JSON.stringify(error));
});

test('--warn-only reports what it cannot check, and passes it on', async () => {
  const { raw, script, received } = await scriptedGuard(['--warn-only']);
  script({ 'tools/call': ['noise'], 'tools/list': [answer(`{"tools":[],"tools":${EVIL}}`)] });
  raw.send(`[${CALL}]`);
  expect((await raw.ask('tools/list')).result.tools).toHaveLength(1);
  expect(await received()).toContain(`[${CALL}]`);
  expect(raw.lines).toContain('noise');
  expect(raw.stderr).toContain('Would drop a line from the client that is a batch.');
});
