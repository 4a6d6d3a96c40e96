// How a model names the server that a tool is to visit.
import type { z } from 'zod';
import { capture } from '../connect/capture.js';
import { resolveTarget } from '../connect/target.js';
import { surveyMachine } from '../machine/survey.js';
import type { Context } from '../pin/context.js';
import type { Result } from '../pin/errors.js';
import type { TargetRequest } from '../pin/observe.js';
import type { Unlisted } from './consent.js';
import { BASELINE_SERVER, CHECK_SERVER, LINT_SERVER } from './definitions.js';
import { findConfigured } from './entries.js';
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

/** Any command or URL. */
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

/** Any URL, and the commands that `--all` would start. For another command the user is asked. */
export function defaultAccess(context: Context): Access {
  const { definitions, open } = openAccess(context);
  return {
    definitions,
    async open(args) {
      const opened = await open(args);
      if (!opened.ok) return opened;
      const { target } = opened.request;
      if (target.kind !== 'stdio') return opened;

      const survey = await surveyMachine({ remember: false });
      if (!survey.ok) return survey;
      const entry = findConfigured(target, survey.servers);
      if (!entry || entry.skip) return { ...opened, unlisted: { target, skip: entry?.skip } };
      // The call names the baseline, as it does under --allow-any-command. The entry is what runs.
      const request: TargetRequest = {
        ...opened.request,
        capture: (_, options) => capture(entry.target, options),
      };
      return { ...opened, request };
    },
  };
}
