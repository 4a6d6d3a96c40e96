// What Forecall remembers about this machine's servers: their labels, and which of a project's are trusted.
import { createHmac, randomBytes } from 'node:crypto';
import { type Result, systemErrorCode } from '../baseline/errors.js';
import {
  type Inheritance,
  isInheritanceList,
  isListOf,
  machineRecordFile,
  type RecordedEntry,
  readRecordFile,
} from '../baseline/records.js';
import { replaceFile, withLock } from '../files/lock.js';
import { toJson } from '../text/escape.js';

const FORMAT_VERSION = 1;
const OWNER_ONLY = 0o600;

/** Records which label an entry has. The keys are stored, so they cannot be renamed. */
export interface Claim extends RecordedEntry {
  /** A digest of the entry's config file, project and name. */
  place: string;
  /** A digest of all that it starts. */
  server: string;
  /** Whether the entry is in a project's config, and so is found only from inside that project. */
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

/** An HMAC, so that a repository cannot forge a digest, and a leaked one reveals no secret. */
export function digest({ key }: MachineRecord, value: unknown): string {
  return createHmac('sha256', key).update(JSON.stringify(value)).digest('hex');
}

export async function readRecord(): Promise<Result<{ record: MachineRecord }>> {
  const read = await readRecordFile<MachineRecord>(machineRecordFile(), isValid);
  return read.ok ? { ok: true, record: read.record ?? emptyRecord() } : read;
}

/** Applies `revise` to the record and saves it. If saving fails, `unsaved` has the error's code. */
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

function isValid(root: Record<string, unknown>): boolean {
  const { formatVersion, key, trusted, claims, inherits = [] } = root;
  const isText = (value: unknown) => typeof value === 'string' && value !== '';
  return (
    formatVersion === FORMAT_VERSION &&
    isText(key) &&
    Array.isArray(trusted) &&
    trusted.every(isText) &&
    isListOf(claims, ({ label, place, server }) => [label, place, server].every(isText)) &&
    isInheritanceList(inherits)
  );
}
