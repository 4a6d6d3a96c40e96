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

/** Rewrites a tool for naming a server: it replaces the example, and the sentence that mentions `url`. */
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
      const discovery = await startable({ remember: true });
      if (!discovery.ok) return discovery;
      const chosen = choose(discovery.servers, name);
      if (!chosen)
        return storeFailure({
          code: 'not_configured',
          known: discovery.servers.map(({ label }) => label),
        });
      const { label, resolved } = chosen;
      if (!resolved.ok) return { ...resolved, kind: 'server' };
      const opened = await contextFor({ ...flags, global: true }, resolved.guard);
      return opened.ok ? { ...opened, request: namedTarget(label, resolved) } : opened;
    },

    async listServers() {
      const discovery = await startable({ remember: false });
      if (!discovery.ok) return discovery;
      const servers = discovery.servers.map(({ label, entries }) => ({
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
  const discovery = await discoverServers(options);
  return discovery.ok
    ? { ok: true, servers: discovery.servers.filter(({ skip }) => !skip) }
    : discovery;
}

/** By its label, or by a name in a config that only one server has. */
function choose(servers: ConfiguredServer[], name?: string): ConfiguredServer | undefined {
  const named = servers.filter(({ entries }) => entries.some((entry) => entry.name === name));
  return servers.find(({ label }) => label === name) ?? (named.length === 1 ? named[0] : undefined);
}
