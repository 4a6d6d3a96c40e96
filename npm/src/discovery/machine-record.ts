// What Forecall remembers about this machine's servers: their labels, and which of a project's are trusted.
import { createHmac, randomBytes } from 'node:crypto';
import { type Result, storeFailure, systemErrorCode } from '../baseline/errors.js';
import { replaceFile, withLock } from '../baseline/files.js';
import { type Inheritance, isInheritanceList, machineRecordFile } from '../baseline/inherited.js';
import { readStored } from '../baseline/store.js';
import { isObject } from '../mcp/json-text.js';
import { toJson } from '../text/escape.js';

const FORMAT_VERSION = 1;
const OWNER_ONLY = 0o600;

/** That an entry has a label. `place` and `server` are digests of where it is, and of what it starts. */
export interface Claim {
  label: string;
  place: string;
  server: string;
  /** Whether the entry is seen only from inside its project. */
  isProjects: boolean;
  // 0.1.0 did not write the rest.
  name?: string;
  /** A digest of the folder that the entry's config belongs to, unless that is a client's own. */
  folder?: string;
  /** Digests of what it starts: without versions, and also without flags, secrets and environment. */
  versionless?: string;
  program?: string;
}

export interface MachineRecord {
  formatVersion: typeof FORMAT_VERSION;
  key: string;
  /** The digests of the project entries that `--trust-project` was given for. */
  trusted: string[];
  claims: Claim[];
  inherits?: Inheritance[];
}

export function emptyRecord(): MachineRecord {
  return {
    formatVersion: FORMAT_VERSION,
    key: randomBytes(32).toString('hex'),
    trusted: [],
    claims: [],
  };
}

/** Keyed, so that a repository cannot make one, and one on its own helps to guess no secret. */
export function digest({ key }: MachineRecord, value: unknown): string {
  return createHmac('sha256', key).update(JSON.stringify(value)).digest('hex');
}

export async function readRecord(): Promise<Result<{ record: MachineRecord }>> {
  const file = machineRecordFile();
  const input = await readStored(file, 'en');
  if (!input) return { ok: true, record: emptyRecord() };
  const record = input.ok ? parseRecord(input.text) : undefined;
  return record ? { ok: true, record } : storeFailure({ code: 'damaged_record', file });
}

/** Stores the record that `revise` makes of the current one. If it cannot, it says why, and goes on. */
export async function reviseRecord<Revision extends { record: MachineRecord }>(
  revise: (record: MachineRecord) => Revision,
): Promise<Result<Revision & { unsaved?: string }>> {
  const revised = async (): Promise<Result<Revision>> => {
    const read = await readRecord();
    return read.ok ? { ok: true, ...revise(read.record) } : read;
  };
  try {
    return await withLock(machineRecordFile(), async () => {
      const result = await revised();
      if (result.ok) replaceFile(machineRecordFile(), `${toJson(result.record)}\n`, OWNER_ONLY);
      return result;
    });
  } catch (thrown) {
    const unsaved = systemErrorCode(thrown);
    const result = await revised();
    return result.ok ? { ...result, unsaved } : result;
  }
}

function parseRecord(text: string): MachineRecord | undefined {
  const isText = (value: unknown) => typeof value === 'string' && value !== '';
  const isClaim = (claim: unknown) =>
    isObject(claim) && [claim.label, claim.place, claim.server].every(isText);
  try {
    const record: MachineRecord = JSON.parse(text);
    const { formatVersion, key, trusted, claims, inherits = [] } = record;
    const isSound =
      formatVersion === FORMAT_VERSION &&
      isText(key) &&
      trusted.every(isText) &&
      claims.every(isClaim) &&
      isInheritanceList(inherits);
    return isSound ? record : undefined;
  } catch {
    return undefined;
  }
}
