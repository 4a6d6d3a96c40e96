import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import type { DumpOptions, RawList } from './dump.js';
import { type CaptureError, Failure, failed } from './errors.js';
import { LIST_WAIT_SECONDS, TIMEOUT_SECONDS } from './limits.js';
import {
  type Attempt,
  type EraChoice,
  explainEra,
  firstAttempt,
  nextAttempt,
} from './negotiate.js';
import type { Limits } from './paging.js';
import { RawChannel } from './raw-channel.js';
import { readLists } from './read-lists.js';
import type { ServerLog } from './server-log.js';
import { Session } from './session.js';
import type { ConnectionOptions } from './transport/connection.js';
import { loadTransport } from './transport/load.js';
import type { Target } from './types.js';

/** The longest wait for an answer to the SDK's probe, which some legacy servers ignore. */
const MAX_PROBE_MS = 10_000;

export interface CaptureOptions extends EraChoice, Pick<DumpOptions, 'pinning'> {
  /** What a command inherits: our whole environment, or the SDK's small default set. */
  environment: 'inherit' | 'minimal';
  /** In seconds, for the whole capture. */
  timeout?: number;
  /** In seconds: how long to wait for a late list, if the server declares `listChanged`. */
  listWait?: number;
  limits?: Partial<Limits>;
  signal?: AbortSignal;
}

/** The variables that a server inherits from this process. */
export function inheritedEnvironment(
  target: Target,
  { environment }: CaptureOptions,
): NodeJS.ProcessEnv {
  if (target.kind === 'url') return {};
  return environment === 'inherit'
    ? process.env
    : { ...getDefaultEnvironment(), ...target.inherited };
}

/** Connects, reads the lists and disconnects, under one deadline. */
export class CaptureRun {
  private channel?: RawChannel;
  private session?: Session;
  private readonly seconds: number;
  private readonly startedAt = Date.now();
  private stop: (error: CaptureError) => void = () => {};
  private readonly stopped = new Promise<never>((_, reject) => {
    this.stop = (error) => reject(new Failure(error));
  });

  constructor(
    private readonly target: Target,
    private readonly options: CaptureOptions,
    private readonly limits: Limits,
    private readonly log: ServerLog,
  ) {
    this.seconds = options.timeout ?? TIMEOUT_SECONDS.default;
    this.stopped.catch(() => {});
  }

  async run(): Promise<RawList> {
    const { seconds } = this;
    const { signal, listWait = LIST_WAIT_SECONDS } = this.options;
    if (signal?.aborted) throw new Failure({ code: 'interrupted' });
    const interrupt = () => this.stop({ code: 'interrupted' });
    const expire = () => this.stop({ code: 'timeout', seconds, method: this.channel?.method });
    const deadline = setTimeout(expire, seconds * 1000);
    signal?.addEventListener('abort', interrupt);
    try {
      const session = await this.negotiate();
      const lists = await readLists(session, { ...this.limits, seconds, listWait });
      const { era, protocolVersion, handshake } = session;
      return { era, protocolVersion, handshake: handshake.text, ...lists };
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', interrupt);
      await this.channel?.connection.close();
      await this.session?.close();
    }
  }

  private async negotiate(): Promise<Session> {
    const { options } = this;
    const tried: Attempt[] = [];
    let attempt = firstAttempt(this.target, options);
    while (true) {
      tried.push(attempt);
      try {
        return await this.openSession(attempt);
      } catch (thrown) {
        const { error } = failed(thrown);
        // HTTP+SSE has no modern era to fall back to.
        const isSse = this.channel?.connection.kind === 'sse';
        const next = isSse ? undefined : nextAttempt(options, tried, error);
        if (!next) throw new Failure(explainEra(error, options));
        attempt = next;
      }
    }
  }

  private async openSession({ mode, reusesConnection }: Attempt): Promise<Session> {
    if (!reusesConnection || !this.channel) {
      await this.channel?.connection.close();
      this.channel = await this.openChannel();
    }
    // A server that is known to be modern gets longer, so that a slow start is not taken for legacy.
    const third = (this.seconds * 1000) / 3;
    const expectsModern = this.options.preferredEra === 'modern';
    const probeTimeout = expectsModern ? 2 * third : Math.min(third, MAX_PROBE_MS);
    const { log, stopped } = this;
    this.session = new Session(this.channel, { mode, probeTimeout, log, stopped });
    await this.session.open();
    return this.session;
  }

  private async openChannel(): Promise<RawChannel> {
    const { target, log } = this;
    const connect = await loadTransport(target);
    const options: ConnectionOptions = {
      maxBytes: this.limits.maxBytes,
      env: inheritedEnvironment(target, this.options),
      readStderr: (stderr) => stderr.setEncoding('utf8').on('data', (text) => log.addStderr(text)),
      listen: false,
      maxRetryWaitMs: () => this.startedAt + this.seconds * 1000 - Date.now(),
      quote: (text) => log.excerpt(text),
    };
    log.clear();
    return new RawChannel((receiver) => connect(receiver, options), log);
  }
}
