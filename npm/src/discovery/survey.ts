// The servers that a command is about: all of the machine's, or those of one config.

import type { Result } from '../baseline/errors.js';
import { realPath } from '../baseline/store.js';
import { chooseEntry } from '../mcp/config/find.js';
import { type ConnectError, Failure, failed } from '../mcp/errors.js';
import type { SettingsScope } from '../settings/find.js';
import { discover, type Placed, readNamed, thisHost } from './discover.js';
import { emptyRecord, readRecord, reviseRecord } from './record.js';
import { type RosterOptions, roster, type Server } from './roster.js';

export interface Survey {
  servers: Server[];
  /** The configs that cannot be read. */
  errors: ConnectError[];
  /** Why the labels and the trust could not be recorded, such as `EROFS`. */
  unsaved?: string;
}

export interface SurveyOptions extends Pick<RosterOptions, 'trustProject'> {
  /** Whether to record labels and trust, as whatever may make a pin must. */
  remember: boolean;
}

export async function surveyMachine(options: SurveyOptions): Promise<Result<Survey>> {
  const { entries, errors } = discover(thisHost());
  const result = await enrol(entries, options);
  return result.ok ? { ...result, errors } : result;
}

/**
 * In the user's store a config's servers have the labels that they have on the whole machine.
 * A project's store is shared between machines, so there they have their names.
 */
export async function surveyConfig(
  config: string,
  scope: SettingsScope,
  { remember }: SurveyOptions,
): Promise<Result<Survey & { named: Placed[] }>> {
  const known = scope === 'user' ? discover(thisHost()).entries : [];
  const file = realPath(config);
  let named = known.filter((entry) => entry.file === file);
  try {
    if (named.length === 0) named = readNamed(config);
    if (named.length === 0) throw new Failure({ code: 'unknown_server', file: config, known: [] });
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }

  const result: Result<Survey> =
    scope === 'user'
      ? await enrol([...new Set([...known, ...named])], { named, remember })
      : { ok: true, servers: roster(named, emptyRecord(), { byName: true }).servers, errors: [] };
  if (!result.ok) return result;
  const servers = result.servers.filter(({ entries }) =>
    entries.some((entry) => named.includes(entry)),
  );
  return { ...result, servers, named };
}

/** The server that `--config FILE --server NAME` means, that entry of it, and all of the file's servers. */
export async function surveyEntry(
  { config, name }: { config: string; name?: string },
  scope: SettingsScope,
  options: SurveyOptions,
): Promise<Result<{ server: Server; entry: Placed; servers: Server[] }>> {
  const survey = await surveyConfig(config, scope, options);
  if (!survey.ok) return survey;
  try {
    const entry = chooseEntry(survey.named, config, name);
    // Every entry belongs to one server.
    const server = survey.servers.find(({ entries }) => entries.includes(entry)) as Server;
    return { ok: true, server, entry, servers: survey.servers };
  } catch (thrown) {
    return { ...failed(thrown), kind: 'server' };
  }
}

async function enrol(
  entries: Placed[],
  options: SurveyOptions & RosterOptions,
): Promise<Result<Survey>> {
  if (options.remember && entries.length > 0) {
    const result = await reviseRecord((record) => roster(entries, record, options));
    return result.ok
      ? { ok: true, servers: result.servers, errors: [], unsaved: result.unsaved }
      : result;
  }
  const read = await readRecord();
  return read.ok
    ? { ok: true, servers: roster(entries, read.record, options).servers, errors: [] }
    : read;
}
