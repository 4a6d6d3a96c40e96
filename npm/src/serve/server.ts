// Our MCP server. Its tools are built on `check` alone, so none can replace a pin or accept a finding.
import { type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import manifest from '../../../package.json' with { type: 'json' };
import { resolveTarget } from '../connect/target.js';
import { lintToolsList } from '../index.js';
import { listBaselines } from '../pin/baselines.js';
import type { Context } from '../pin/context.js';
import { fileFailure, type Result } from '../pin/errors.js';
import { readListing, type TargetRequest } from '../pin/observe.js';
import { type CheckRequest, checkTarget } from '../pin/workflows.js';
import { toJson } from '../render/escape.js';
import {
  BASELINE_SERVER,
  CHECK_SERVER,
  INSTRUCTIONS,
  LINT_SERVER,
  LIST_BASELINES,
} from './definitions.js';
import { toCheckResult, toErrorText, toLintResult } from './results.js';
import type { ServerArguments } from './schemas.js';

type Answer = Result<{ value: Record<string, unknown> }>;

export function createServer(context: Context): McpServer {
  const { lang } = context;
  const server = new McpServer(
    { name: 'forecall', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  const reply = (answer: Answer): CallToolResult =>
    answer.ok
      ? { content: [{ type: 'text', text: toJson(answer.value) }], structuredContent: answer.value }
      : { content: [{ type: 'text', text: toErrorText(answer, lang) }], isError: true };

  server.registerTool('baseline_server', BASELINE_SERVER, async ({ label, ...where }, { mcpReq }) =>
    reply(await visit(where, mcpReq.signal, (request) => check(context, { ...request, label }))),
  );
  server.registerTool(
    'check_server',
    CHECK_SERVER,
    async ({ label, autoBaseline, ...where }, { mcpReq }) =>
      reply(
        await visit(where, mcpReq.signal, (request) =>
          check(context, { ...request, label, autoBaseline }),
        ),
      ),
  );
  server.registerTool('list_baselines', LIST_BASELINES, async () => reply(await list(context)));
  server.registerTool('lint_server', LINT_SERVER, async (where, { mcpReq }) =>
    reply(await visit(where, mcpReq.signal, (request) => lint(context, request))),
  );
  return server;
}

async function visit(
  { url, command, args = [], env = {}, cwd }: ServerArguments,
  signal: AbortSignal,
  job: (request: TargetRequest) => Promise<Answer>,
): Promise<Answer> {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const resolved = resolveTarget(
    url ? { url } : { command: [command ?? '', ...args], env: variables, cwd: cwd || undefined },
  );
  return resolved.ok ? job({ target: resolved.target, signal }) : { ...resolved, kind: 'server' };
}

async function check(context: Context, request: CheckRequest): Promise<Answer> {
  const result = await checkTarget(context, request);
  return result.ok ? { ok: true, value: toCheckResult(result, context.lang) } : result;
}

async function lint(context: Context, request: TargetRequest): Promise<Answer> {
  const { lang, settings } = context;
  const listing = await readListing(context, request);
  if (!listing.ok) return listing;
  const linted = lintToolsList(listing.text, { lang, settings: settings.text });
  return linted.ok
    ? { ok: true, value: toLintResult(linted.report, lang) }
    : fileFailure(linted.error, listing.name);
}

async function list({ store, lang }: Context): Promise<Answer> {
  const { baselines, failures } = await listBaselines(store, lang);
  const value = {
    directory: store.directory,
    baselines: baselines.map(({ serverId, target, toolCount, capturedAt, isPending }) => ({
      serverId,
      target,
      toolCount,
      capturedAt,
      isPending,
    })),
    errors: failures.map((failure) => toErrorText(failure, lang)),
  };
  return { ok: true, value };
}
