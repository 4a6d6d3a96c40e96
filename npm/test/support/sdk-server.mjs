// A server on the official SDK. Run as a program it serves stdio, and `modern` refuses `initialize`.
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

/** Takes the class, because only version 1 of the SDK still serves HTTP+SSE. */
export function createSdkServer(Server = McpServer) {
  const server = new Server({ name: 'clock', version: '2.0.0' }, { instructions: 'Tells time.' });
  server.registerTool('now', { description: 'Returns the time: 時刻 ⏰.' }, () => ({
    content: [],
  }));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serveStdio(() => createSdkServer(), process.argv[2] === 'modern' ? { legacy: 'reject' } : {});
}
