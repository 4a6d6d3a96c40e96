// Our MCP server. Its tools are built on `check` alone, so none can replace a pin or accept a finding.
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import manifest from '../../../package.json' with { type: 'json' };
import { listBaselines } from '../baseline/baselines.js';
import type { Context } from '../baseline/context.js';
import { fileFailure } from '../baseline/errors.js';
import { fetchList, type TargetRequest } from '../baseline/fetch.js';
import { type CheckRequest, checkTarget } from '../baseline/workflows.js';
import type { DecisionLog } from '../decision-log.js';
import { lintToolsList } from '../index.js';
import { STRINGS } from '../locales/index.js';
import { toJson } from '../text/escape.js';
import type { Access, Answer, Arguments } from './access.js';
import { Consent, type Refusal } from './consent.js';
import { INSTRUCTIONS, LIST_BASELINES, LIST_SERVERS } from './definitions.js';
import { toCheckResult, toErrorText, toLintResult } from './results.js';

type Job = (context: Context, request: CheckRequest) => Promise<Answer>;

export function createServer(context: Context, access: Access, log?: DecisionLog): McpServer {
  const { lang } = context;
  const server = new McpServer(
    { name: 'forecall', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  const reply = (tool: string, answer: Answer): CallToolResult => {
    log?.write({ event: 'serve', tool, ...outcomeOf(answer) });
    return answer.ok
      ? { content: [{ type: 'text', text: toJson(answer.value) }], structuredContent: answer.value }
      : { content: [{ type: 'text', text: toErrorText(answer, lang) }], isError: true };
  };
  const refuse = (tool: string, reason: Refusal): CallToolResult => {
    log?.write({ event: 'serve', tool, decision: 'failed', reason });
    const text = `${reason}: ${STRINGS[lang].serve.refusal[reason]}`;
    return { content: [{ type: 'text', text }], isError: true };
  };

  const consent = new Consent(lang);
  const visit = (tool: string, job: Job) => async (args: Arguments, call: ServerContext) => {
    const opened = await access.open(args);
    if (opened.ok && opened.unlisted) {
      const decision = consent.decide(opened.unlisted, call, clientCapabilities(server, call));
      if (typeof decision !== 'string') return decision;
      if (decision !== 'allowed') return refuse(tool, decision);
    }
    return reply(
      tool,
      opened.ok
        ? await job(opened.context, {
            ...opened.request,
            autoBaseline: args.autoBaseline,
            signal: call.mcpReq.signal,
          })
        : opened,
    );
  };

  const { baselineServer, checkServer, lintServer } = access.definitions;
  server.registerTool('baseline_server', baselineServer, visit('baseline_server', check));
  server.registerTool('check_server', checkServer, visit('check_server', check));
  server.registerTool('list_baselines', LIST_BASELINES, async () =>
    reply('list_baselines', await list(context)),
  );
  server.registerTool('lint_server', lintServer, visit('lint_server', lint));
  const { listServers } = access;
  if (listServers)
    server.registerTool('list_servers', LIST_SERVERS, async () =>
      reply('list_servers', await listServers()),
    );
  return server;
}

/** A modern client declares them with each request, and a legacy one when it connects. */
function clientCapabilities(
  { server }: McpServer,
  { mcpReq }: ServerContext,
): ClientCapabilities | undefined {
  const envelope: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } = mcpReq.envelope ?? {};
  return envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
}

/** The server is named by its id: its label is made of the call's arguments. */
function outcomeOf(answer: Answer): object {
  if (!answer.ok) return { decision: 'failed', reason: answer.error.code };
  const { status = 'answered', serverId } = answer.value;
  return { decision: status, serverId };
}

async function check(context: Context, request: CheckRequest): Promise<Answer> {
  const result = await checkTarget(context, request);
  return result.ok ? { ok: true, value: toCheckResult(result, context.lang) } : result;
}

async function lint(context: Context, request: TargetRequest): Promise<Answer> {
  const { lang, settings } = context;
  const listing = await fetchList(context, request);
  if (!listing.ok) return listing;
  const linted = lintToolsList(listing.text, {
    lang,
    settings: settings.text,
    settingsFile: settings.file,
  });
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
