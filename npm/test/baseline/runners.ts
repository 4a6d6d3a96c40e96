import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { MOCK } from '../support/servers.js';

/** Puts programs on `PATH` that all serve the project's `list.json`, and gives that variable. */
export function fakeRunners({ root, write }, names = ['npx', 'uvx', 'docker', 'notes-server']) {
  for (const name of names) {
    write(`bin/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${MOCK}" "${root}/list.json"\n`);
    chmodSync(join(root, 'bin', name), 0o755);
  }
  return { PATH: `${join(root, 'bin')}${delimiter}${process.env.PATH}` };
}

const clientInfo = { name: 'client', version: '1' };
/** What a client sends to list a server's tools. The list has the id 2. */
export const HANDSHAKE = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
]
  .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  .join('');
