// The client that the conformance suite runs: a user who connects through the guard, and runs
// `forecall login` whenever an error says to.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
const MAX_SIGN_INS = 3;
/** The suite expects this id, and never fetches it. */
const METADATA_DOCUMENT = 'https://conformance-test.local/client-metadata.json';

const url = process.argv.at(-1);
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const home = mkdtempSync(join(tmpdir(), 'forecall-conformance-'));
const env = { HOME: home };

async function login() {
  const clientId = scenario === 'auth/basic-cimd' ? METADATA_DOCUMENT : context.client_id;
  const flags = [
    ...(clientId ? ['--client-id', clientId] : []),
    ...(scenario.includes('client-credentials') ? ['--client-credentials'] : []),
  ];
  const child = spawn(process.execPath, [CLI, 'login', '--no-browser', ...flags, url], {
    env: { ...env, FORECALL_CLIENT_SECRET: context.client_secret },
  });
  createInterface({ input: child.stderr }).on('line', (line) => {
    console.error(line);
    // The suite's authorization server redirects at once.
    if (line.startsWith('http')) void fetch(line);
  });
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error('The sign-in failed.');
}

async function callEveryTool() {
  const client = new Client({ name: 'conformance', version: '1.0.0' });
  try {
    const args = [CLI, 'guard', url];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    for (const { name } of (await client.listTools()).tools) await client.callTool({ name });
  } finally {
    await client.close();
  }
}

try {
  for (let signIns = 0; ; signIns++) {
    try {
      await callEveryTool();
      break;
    } catch (error) {
      if (signIns === MAX_SIGN_INS || !error.message.includes('forecall login')) throw error;
      await login();
    }
  }
} finally {
  rmSync(home, { recursive: true });
}
