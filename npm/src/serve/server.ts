// Our MCP server. Its tools are built on `check` alone, so none can replace a pin or accept a finding.
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import manifest from '../../../package.json' with { type: 'json' };
import { lintToolsList } from '../index.js';
import { listBaselines } from '../pin/baselines.js';
import type { Context } from '../pin/context.js';
import { fileFailure } from '../pin/errors.js';
import { readListing, type TargetRequest } from '../pin/observe.js';
import { type CheckRequest, checkTarget } from '../pin/workflows.js';
import { toJson } from '../render/escape.js';
import type { Access, Answer, Arguments } from './access.js';
import { INSTRUCTIONS, LIST_BASELINES, LIST_SERVERS } from './definitions.js';
import { toCheckResult, toErrorText, toLintResult } from './results.js';

type Job = (context: Context, request: CheckRequest) => Promise<Answer>;

export function createServer(context: Context, access: Access): McpServer {
  const { lang } = context;
  const server = new McpServer(
    { name: 'forecall', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  const reply = (answer: Answer): CallToolResult =>
    answer.ok
      ? { content: [{ type: 'text', text: toJson(answer.value) }], structuredContent: answer.value }
      : { content: [{ type: 'text', text: toErrorText(answer, lang) }], isError: true };

  const visit =
    (job: Job) =>
    async (args: Arguments, { mcpReq: { signal } }: ServerContext) => {
      const opened = await access.open(args);
      return reply(
        opened.ok
          ? await job(opened.context, {
              ...opened.request,
              autoBaseline: args.autoBaseline,
              signal,
            })
          : opened,
      );
    };

  const { baselineServer, checkServer, lintServer } = access.definitions;
  server.registerTool('baseline_server', baselineServer, visit(check));
  server.registerTool('check_server', checkServer, visit(check));
  server.registerTool('list_baselines', LIST_BASELINES, async () => reply(await list(context)));
  server.registerTool('lint_server', lintServer, visit(lint));
  const { listServers } = access;
  if (listServers)
    server.registerTool('list_servers', LIST_SERVERS, async () => reply(await listServers()));
  return server;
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
