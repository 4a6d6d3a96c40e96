// The default policy: any URL, and the commands that `--all` would start. Another command needs consent.
import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { findBaseline } from '../baseline/baselines.js';
import type { Context, ContextFlags } from '../baseline/context.js';
import type { TargetRequest } from '../baseline/fetch.js';
import { identify } from '../baseline/identity.js';
import { contextFor } from '../discovery/configured.js';
import { discoverServers } from '../discovery/discover.js';
import { readPinState } from '../discovery/pin-state.js';
import type { ConfiguredServer } from '../discovery/servers.js';
import type { GuardConfig } from '../discovery/unwrap.js';
import { realPath } from '../files/paths.js';
import { capture } from '../mcp/capture.js';
import type { StdioTarget } from '../mcp/types.js';
import { type Access, openAccess } from './access.js';

export function defaultAccess(context: Context, flags: ContextFlags): Access {
  const { definitions, open } = openAccess(context);
  return {
    definitions,
    async open(args) {
      const opened = await open(args);
      if (!opened.ok) return opened;
      const { target, label } = opened.request;
      if (target.kind !== 'stdio') return opened;

      const discovery = await discoverServers({ remember: false });
      if (!discovery.ok) return discovery;
      const entry = findEntry(target, discovery.servers);
      if (!entry || entry.server.skip) {
        return { ...opened, unlisted: { target, skip: entry?.server.skip } };
      }

      // A server that `check --all` or the guard has pinned is no first contact.
      const { state, baseline } = await readPinState(entry.server, flags);
      if (label === undefined && state !== 'unpinned' && (await isUnpinned(context, target))) {
        const own = await contextFor({ ...flags, global: true }, entry.guard);
        const request = { target: entry.target, label: baseline?.target ?? entry.server.label };
        return own.ok ? { ...own, request } : own;
      }
      // The label comes from the call, as under --allow-any-command, but the entry is what runs.
      const request: TargetRequest = {
        ...opened.request,
        capture: (_, options) => capture(entry.target, options),
      };
      return { ...opened, request };
    },
  };
}

/** Whether the command has no baseline under its own label. */
async function isUnpinned(context: Context, target: StdioTarget): Promise<boolean> {
  const identified = await identify(context, { target });
  if (!identified.ok) return false;
  const found = await findBaseline(context.store, identified.identity, context.lang);
  return found.ok && found.expectedText === undefined && found.baseline?.format !== 'guardbee';
}

/** One that may be started comes before one that is skipped. */
function findEntry(
  wanted: StdioTarget,
  servers: ConfiguredServer[],
): { server: ConfiguredServer; target: StdioTarget; guard?: GuardConfig } | undefined {
  const equal = servers.flatMap((server) => {
    if (!server.resolved.ok) return [];
    const { target, guard } = server.resolved;
    return target.kind === 'stdio' && isEqual(wanted, target) ? [{ server, target, guard }] : [];
  });
  return equal.find(({ server }) => !server.skip) ?? equal[0];
}

function isEqual(wanted: StdioTarget, entry: StdioTarget): boolean {
  const words = ({ command, args, env = {} }: StdioTarget) => [command, args, env];
  // A user's entry that names no directory starts in the home directory.
  const directories = wanted.cwd === undefined ? ['.', homedir()] : [wanted.cwd];
  return (
    isDeepStrictEqual(words(wanted), words(entry)) &&
    directories.map(realPath).includes(realPath(entry.cwd ?? '.'))
  );
}
