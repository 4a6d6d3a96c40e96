// What the guard adds to a call, and whether its memory grows. Exits 1 if either is out of bounds.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const SERVER = ['node_modules/@modelcontextprotocol/server-everything/dist/index.js'];
const CALLS = 100_000;
/** The two sides take turns, so that a busy spell of the machine falls on both. */
const CALLS_PER_TURN = 1000;
const CALLS_PER_SAMPLE = 10_000;
const MAX_ADDED_MS = 1;
/** From the first half's peak to the second's. */
const MAX_GROWTH_MIB = 5;

/** A bare client, whose own work hides nothing. */
async function connect(args: string[]) {
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const ask = async (method: string, params: object): Promise<void> => {
    send({ id: ++id, method, params });
    while (true) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`no reply to ${method}`);
      const reply = JSON.parse(value);
      if (reply.id !== id) continue;
      if (reply.error || reply.result.isError) throw new Error(value);
      return;
    }
  };
  const clientInfo = { name: 'bench', version: '1.0.0' };
  await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  await ask('tools/list', {});

  const times: number[] = [];
  return {
    async takeTurn(): Promise<void> {
      for (let call = 0; call < CALLS_PER_TURN; call++) {
        const start = performance.now();
        await ask('tools/call', { name: 'echo', arguments: { message: `Call number ${id}.` } });
        times.push(performance.now() - start);
      }
    },
    percentile: (share: number) =>
      times.sort((a, b) => a - b)[Math.floor(share * times.length)] ?? NaN,
    residentMib: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    close: () => child.stdin.end() && once(child, 'close'),
  };
}

const store = mkdtempSync(join(tmpdir(), 'forecall-bench-'));
const guard = ['dist/cli.cjs', 'guard', '--no-settings', '--baseline-dir', store];
const direct = await connect(SERVER);
const guarded = await connect([...guard, '--', process.execPath, ...SERVER]);
const memory: number[] = [];
for (let done = CALLS_PER_TURN; done <= CALLS; done += CALLS_PER_TURN) {
  await direct.takeTurn();
  await guarded.takeTurn();
  if (done % CALLS_PER_SAMPLE === 0) memory.push(guarded.residentMib());
}
await Promise.all([direct.close(), guarded.close()]);
rmSync(store, { recursive: true });

const added = guarded.percentile(0.5) - direct.percentile(0.5);
const half = memory.length / 2;
const growth = Math.max(...memory.slice(half)) - Math.max(...memory.slice(0, half));
console.log(
  `${CALLS} calls of server-everything's echo; Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`,
);
for (const [name, side] of Object.entries({ direct, guarded })) {
  const [median, slow] = [0.5, 0.99].map((share) => side.percentile(share).toFixed(3));
  console.log(`${name}: median ${median} ms, 99th percentile ${slow} ms`);
}
console.log(`added to the median: ${added.toFixed(3)} ms (at most ${MAX_ADDED_MS})`);
console.log(`resident MiB, every ${CALLS_PER_SAMPLE} calls: ${memory.map(Math.round).join(' ')}`);
console.log(`growth in the second half: ${growth.toFixed(1)} MiB (at most ${MAX_GROWTH_MIB})`);
process.exitCode = added < MAX_ADDED_MS && growth < MAX_GROWTH_MIB ? 0 : 1;
