import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import type { DumpOptions, Listing } from './dump.js';
import { type CaptureError, Failure, failed } from './errors.js';
import { HttpLink } from './http.js';
import { TIMEOUT_SECONDS } from './limits.js';
import {
  type Attempt,
  type EraChoice,
  explainEra,
  firstAttempt,
  nextAttempt,
} from './negotiate.js';
import { type Limits, listAllTools } from './pages.js';
import { Session } from './session.js';
import { StdioLink } from './stdio.js';
import type { Transcript } from './transcript.js';
import type { Target } from './types.js';
import type { Link } from './wire.js';

/** What a legacy server that ignores the SDK's probe costs, at most. */
const MAX_PROBE_MS = 10_000;

export interface CaptureOptions extends EraChoice, Pick<DumpOptions, 'pinning'> {
  /** What a command gets beside its own variables: all of ours, or the SDK's small default set. */
  environment: 'inherit' | 'minimal';
  /** In seconds, for the whole capture. */
  timeout?: number;
  limits?: Partial<Limits>;
  signal?: AbortSignal;
}

/** The variables of ours that a server gets. */
export function inheritedBy(target: Target, { environment }: CaptureOptions): NodeJS.ProcessEnv {
  if (target.kind === 'url') return {};
  return environment === 'inherit' ? process.env : getDefaultEnvironment();
}

/** Connects, lists and hangs up, under one deadline. */
export class Visit {
  private link?: Link;
  private session?: Session;
  private readonly seconds: number;
  private stop: (error: CaptureError) => void = () => {};
  private readonly stopped = new Promise<never>((_, reject) => {
    this.stop = (error) => reject(new Failure(error));
  });

  constructor(
    private readonly target: Target,
    private readonly options: CaptureOptions,
    private readonly limits: Limits,
    private readonly transcript: Transcript,
  ) {
    this.seconds = options.timeout ?? TIMEOUT_SECONDS.default;
    this.stopped.catch(() => {});
  }

  async run(): Promise<Listing> {
    const { seconds } = this;
    const { signal } = this.options;
    if (signal?.aborted) throw new Failure({ code: 'interrupted' });
    const interrupt = () => this.stop({ code: 'interrupted' });
    const expire = () => this.stop({ code: 'timeout', seconds, method: this.link?.wire.method });
    const deadline = setTimeout(expire, seconds * 1000);
    signal?.addEventListener('abort', interrupt);
    try {
      const session = await this.connect();
      const tools = await listAllTools(session, this.limits);
      const { era, protocolVersion, greeting } = session;
      return { era, protocolVersion, greeting: greeting.text, tools };
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', interrupt);
      await this.link?.close();
      await this.session?.close();
    }
  }

  private async connect(): Promise<Session> {
    const { target, options } = this;
    const tried: Attempt[] = [];
    let attempt = firstAttempt(target, options);
    let earlier: Failure | undefined;
    while (true) {
      tried.push(attempt);
      try {
        return await this.open(attempt);
      } catch (thrown) {
        const { error } = failed(thrown);
        const next = nextAttempt(target, options, tried, error);
        // If there was no event stream either, the answer to the POST says more.
        const foundNoStream = this.link?.wire.method === undefined && error.code === 'http_error';
        if (!next) throw (foundNoStream && earlier) || new Failure(explainEra(error, options));
        earlier = new Failure(error);
        attempt = next;
      }
    }
  }

  private async open({ mode, target }: Attempt): Promise<Session> {
    if (target || !this.link) {
      await this.link?.close();
      this.link = this.linkTo(target ?? this.target);
    }
    // A slow starter must not be taken for a legacy server when it is known to be modern.
    const third = (this.seconds * 1000) / 3;
    const isPatient = this.options.preferredEra === 'modern';
    const probeTimeout = isPatient ? 2 * third : Math.min(third, MAX_PROBE_MS);
    const { transcript, stopped } = this;
    this.session = new Session(this.link, { mode, probeTimeout, transcript, stopped });
    await this.session.open();
    return this.session;
  }

  private linkTo(target: Target): Link {
    const { maxBytes } = this.limits;
    if (target.kind === 'url') return new HttpLink(target, this.transcript, maxBytes);
    return new StdioLink(target, inheritedBy(target, this.options), this.transcript, maxBytes);
  }
}
