// An access policy decides which servers a model may name, and how it names them.
import type { z } from 'zod';
import type { Context } from '../baseline/context.js';
import type { Result } from '../baseline/errors.js';
import type { TargetRequest } from '../baseline/fetch.js';
import { resolveTarget } from '../discovery/target.js';
import type { Unlisted } from './consent.js';
import { BASELINE_SERVER, CHECK_SERVER, LINT_SERVER } from './definitions.js';
import type { ServerArguments } from './schemas.js';

export type Answer = Result<{ value: Record<string, unknown> }>;

export type Arguments = ServerArguments & {
  server?: string;
  label?: string;
  autoBaseline?: boolean;
};

export type Definition = Omit<typeof LINT_SERVER, 'inputSchema' | 'outputSchema'> & {
  inputSchema: z.ZodType<Arguments>;
  outputSchema: z.ZodType;
};

interface Opened {
  context: Context;
  request: TargetRequest;
  /** If present, the request needs the user's consent. */
  unlisted?: Unlisted;
}

export interface Access {
  definitions: Record<'baselineServer' | 'checkServer' | 'lintServer', Definition>;
  open(args: Arguments): Promise<Result<Opened>>;
  /** The names to choose from, if there is no other way to name a server. */
  listServers?: () => Promise<Answer>;
}

/** `--allow-any-command`: any command or URL. */
export function openAccess(context: Context): Access {
  return {
    definitions: {
      baselineServer: BASELINE_SERVER,
      checkServer: CHECK_SERVER,
      lintServer: LINT_SERVER,
    },
    async open({ url, command, args = [], env = {}, cwd, label }) {
      const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      const resolved = resolveTarget(
        url
          ? { url }
          : { command: [command ?? '', ...args], env: variables, cwd: cwd || undefined },
      );
      if (!resolved.ok) return { ...resolved, kind: 'server' };
      return { ok: true, context, request: { target: resolved.target, label } };
    },
  };
}
