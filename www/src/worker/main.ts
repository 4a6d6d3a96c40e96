import { load } from 'forecall/browser';
import { type Call, JOBS, type Reply } from './jobs.js';

let loading: Promise<void> | undefined;

// The first message is the core's bytes. Each later one is a call, with a port for its reply.
addEventListener('message', async ({ data, ports }: MessageEvent<ArrayBuffer | Call>) => {
  if (data instanceof ArrayBuffer) loading = load(data);
  else ports[0]?.postMessage(await handle(data));
});

async function handle({ job, args }: Call): Promise<Reply> {
  try {
    await loading;
    return { ok: true, value: Reflect.apply(JOBS[job], undefined, args) };
  } catch (error) {
    return { ok: false, message: String(error) };
  }
}
