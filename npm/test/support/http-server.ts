import { text } from 'node:stream/consumers';
import { listen } from './servers.js';

export const JSON_TYPE = { 'content-type': 'application/json' };
export const EVENTS_TYPE = { 'content-type': 'text/event-stream' };

/**
 * A legacy server with sessions, in this process, whose state a test may change. `intercept` sees
 * each request first, and returns something if it has answered.
 */
export async function httpServer(intercept = (_request, _response, _message) => undefined) {
  const server = {
    url: '',
    tools: [{ name: 'add', description: 'Adds two numbers.', inputSchema: { type: 'object' } }],
    sessions: new Set(),
    streams: [],
    /** The methods that it has answered. */
    methods: [],
  };
  let sessionCount = 0;
  const origin = await listen(async (request, response) => {
    const message = JSON.parse((await text(request)) || '{}');
    if (intercept(request, response, message)) return;
    const { id, method } = message;
    const reply = (result, headers = {}) => {
      server.methods.push(method);
      response.writeHead(200, { ...JSON_TYPE, ...headers });
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
    };
    const session = request.headers['mcp-session-id'];
    if (method === 'initialize') {
      server.sessions.add(String(++sessionCount));
      const serverInfo = { name: 'sums', version: '1.0.0' };
      const result = { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo };
      reply(result, { 'mcp-session-id': String(sessionCount) });
    } else if (!server.sessions.has(session)) response.writeHead(session ? 404 : 400).end();
    else if (request.method === 'GET') {
      response.writeHead(200, EVENTS_TYPE).flushHeaders();
      server.streams.push(response);
    } else if (id === undefined) response.writeHead(202).end();
    else reply(method === 'tools/list' ? { tools: server.tools } : { content: [] });
  });
  server.url = `${origin}/mcp`;
  return server;
}
