// What the guard adds to a call, and whether its memory grows. Exits 1 if either is over its budget.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const SERVER = ['node_modules/@modelcontextprotocol/server-everything/dist/index.js'];
const CALLS = 100_000;
/** Direct and guarded batches alternate, so that load on the machine affects both alike. */
const CALLS_PER_BATCH = 1000;
const CALLS_PER_SAMPLE = 10_000;
const MAX_ADDED_MS = 1;
/** From the first half's peak to the second's. */
const MAX_GROWTH_MIB = 5;

/** A minimal client: the SDK's own overhead would mask the guard's. */
async function connect(args: string[]) {
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const request = async (method: string, params: object): Promise<void> => {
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
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  await request('tools/list', {});

  const times: number[] = [];
  return {
    async runBatch(): Promise<void> {
      for (let call = 0; call < CALLS_PER_BATCH; call++) {
        const start = performance.now();
        await request('tools/call', { name: 'echo', arguments: { message: `Call number ${id}.` } });
        times.push(performance.now() - start);
      }
    },
    percentile: (fraction: number) =>
      times.sort((a, b) => a - b)[Math.floor(fraction * times.length)] ?? NaN,
    residentMib: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024,
    close: () => child.stdin.end() && once(child, 'close'),
  };
}

const store = mkdtempSync(join(tmpdir(), 'forecall-bench-'));
const guard = ['dist/cli.cjs', 'guard', '--no-settings', '--baseline-dir', store];
const direct = await connect(SERVER);
const guarded = await connect([...guard, '--', process.execPath, ...SERVER]);
const memory: number[] = [];
for (let done = CALLS_PER_BATCH; done <= CALLS; done += CALLS_PER_BATCH) {
  await direct.runBatch();
  await guarded.runBatch();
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
  const [median, slow] = [0.5, 0.99].map((fraction) => side.percentile(fraction).toFixed(3));
  console.log(`${name}: median ${median} ms, 99th percentile ${slow} ms`);
}
console.log(`added to the median: ${added.toFixed(3)} ms (at most ${MAX_ADDED_MS})`);
console.log(`resident MiB, every ${CALLS_PER_SAMPLE} calls: ${memory.map(Math.round).join(' ')}`);
console.log(`growth in the second half: ${growth.toFixed(1)} MiB (at most ${MAX_GROWTH_MIB})`);
process.exitCode = added < MAX_ADDED_MS && growth < MAX_GROWTH_MIB ? 0 : 1;
