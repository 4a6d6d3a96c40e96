// A stdio server with the habits that real ones have and mock-server.mjs lacks.
//
//   node quirky-server.mjs QUIRK
//
// Its one tool is described by the variable SAYS.
import { createInterface } from 'node:readline';

const [quirk] = process.argv.slice(2);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const tools = [{ name: 'tell', description: process.env.SAYS, inputSchema: { type: 'object' } }];

function greet({ id, params }) {
  const { protocolVersion } = params;
  const serverInfo = quirk === 'nameless' ? undefined : { name: 'quirky', version: '1' };
  send({ id, result: { protocolVersion, capabilities: {}, serverInfo, instructions: null } });
}

function list({ id, params }) {
  if (quirk === 'no-tools') send({ id, error: { code: -32601, message: 'Method not found' } });
  else if (quirk === 'not-a-list') send({ id, result: { tools: {} } });
  else if (quirk === 'empty-cursor') {
    send({ id, result: { tools, nextCursor: params.cursor === '' ? null : '' } });
  } else send({ id, result: { tools, _meta: null }, error: null });
}

function refuse({ id }) {
  if (quirk === 'exits-on-probe') process.exit(1);
  if (quirk === 'accepts-probe') send({ id, result: {} });
  else if (quirk !== 'ignores-probe') {
    send({ id: quirk === 'loses-id' ? null : id, error: { code: -32601, message: 'Unknown' } });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.id === undefined) continue;
  ({ initialize: greet, 'tools/list': list })[request.method]?.(request);
  if (request.method === 'server/discover') refuse(request);
}
