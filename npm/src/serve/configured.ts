// `--configured-only`: a model chooses among the servers that `--all` would start, and names nothing else.
import { z } from 'zod';
import type { ContextFlags } from '../baseline/context.js';
import { type Result, storeFailure } from '../baseline/errors.js';
import { contextFor } from '../discovery/configured.js';
import { discoverServers } from '../discovery/discover.js';
import type { ConfiguredServer } from '../discovery/servers.js';
import { namedTarget } from '../discovery/unwrap.js';
import type { Access, Definition } from './access.js';
import { BASELINE_SERVER, CHECK_SERVER, LINT_SERVER } from './definitions.js';

const server = z
  .string()
  .min(1)
  .max(1000)
  .describe('The name of a configured server, e.g. "notes", as list_servers gives it.');
const { autoBaseline } = CHECK_SERVER.inputSchema.shape;

const STARTS = 'It starts that server as its client would, and gives up after 60 seconds.';
const EXAMPLE = 'Example: {"server": "notes"}.';

/** The sentence on what is started, and the example, are the two that speak of a command or url. */
function byName(definition: Definition, inputSchema: Definition['inputSchema']): Definition {
  const sentences = definition.description.replace(/ Example: .*/, '').split(/(?<=\.) /);
  const reworded = sentences.map((sentence) => (/\burl\b/.test(sentence) ? STARTS : sentence));
  return { ...definition, description: [...reworded, EXAMPLE].join(' '), inputSchema };
}

export function configuredAccess(flags: ContextFlags): Access {
  return {
    definitions: {
      baselineServer: byName(BASELINE_SERVER, z.strictObject({ server })),
      checkServer: byName(CHECK_SERVER, z.strictObject({ server, autoBaseline })),
      lintServer: byName(LINT_SERVER, z.strictObject({ server })),
    },

    async open({ server: name }) {
      const survey = await startable({ remember: true });
      if (!survey.ok) return survey;
      const chosen = choose(survey.servers, name);
      if (!chosen)
        return storeFailure({
          code: 'not_configured',
          known: survey.servers.map(({ label }) => label),
        });
      const { label, resolved } = chosen;
      if (!resolved.ok) return { ...resolved, kind: 'server' };
      const opened = await contextFor({ ...flags, global: true }, resolved.guard);
      return opened.ok ? { ...opened, request: namedTarget(label, resolved) } : opened;
    },

    async listServers() {
      const survey = await startable({ remember: false });
      if (!survey.ok) return survey;
      const servers = survey.servers.map(({ label, entries }) => ({
        server: label,
        clients: [...new Set(entries.map(({ client }) => client))],
      }));
      return { ok: true, value: { servers } };
    },
  };
}

/** Read at every call, so that an edit of a config counts at once. */
async function startable(options: {
  remember: boolean;
}): Promise<Result<{ servers: ConfiguredServer[] }>> {
  const survey = await discoverServers(options);
  return survey.ok ? { ok: true, servers: survey.servers.filter(({ skip }) => !skip) } : survey;
}

/** By its label, or by a name in a config that only one server has. */
function choose(servers: ConfiguredServer[], name?: string): ConfiguredServer | undefined {
  const named = servers.filter(({ entries }) => entries.some((entry) => entry.name === name));
  return servers.find(({ label }) => label === name) ?? (named.length === 1 ? named[0] : undefined);
}
