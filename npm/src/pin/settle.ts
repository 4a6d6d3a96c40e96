// The steps that every workflow shares: have the core decide, ask if need be, and store the result.

import type { CaptureWarning } from '../connect/errors.js';
import { repositoryPath } from '../files/repository-path.js';
import type { Decision, PinOptions, PinReport, SarifFiles } from '../generated/core.js';
import { core, type Outcome } from '../wasm/core.js';
import { findBaseline } from './baselines.js';
import { approveCommand } from './command.js';
import type { Context } from './context.js';
import { fileFailure, type Result, reasonOf, storeFailure } from './errors.js';
import type { Observation } from './observe.js';

/** A report, and what became of it in the store. */
export interface Settled {
  report: PinReport;
  /** The baseline that was written or else compared with or, if there is none, where it would be. */
  baselineFile: string;
  /** Where a finding can be shown: the saved list or, for a live server, its baseline. */
  place?: { file: string; text: string };
  /** For the user to run, if the list was kept as pending. */
  approveCommand?: string;
  /** Why the list could not be kept as pending, such as `EROFS`. */
  pendingError?: string;
  /** On a first contact, a label in the store that may be the same server. */
  similarLabel?: string;
  /** The user said no, so nothing was stored. */
  declined?: boolean;
  /** A SARIF log, if one was asked for. */
  sarif?: string;
  warnings: CaptureWarning[];
}

export interface Job {
  decide(text: string, options: PinOptions): Outcome<Decision>;
  sarif?: boolean;
  /** Asked before trust is renewed. Without it, the answer is yes. */
  confirm?(report: PinReport): Promise<boolean>;
}

export async function settle(
  context: Context,
  seen: Observation,
  job: Job,
): Promise<Result<Settled>> {
  const { store, settings, lang } = context;
  const { identity, found, listing } = seen;
  const decision = job.decide(listing.text, {
    label: identity.label,
    baseline: found.baseline?.text,
    // Any other hash of what was typed would help to guess a secret in it.
    guardbeeId: found.baseline?.format === 'guardbee' ? identity.guardbeeId : undefined,
    now: new Date().toISOString(),
    settings: settings.text,
    lang,
    sarif: job.sarif ? sarifFiles(context, seen) : undefined,
  });
  if (!decision.ok) return fileFailure(decision.error, listing.name);

  const { report, baseline, pending } = decision;
  const settled: Settled = {
    report,
    baselineFile:
      (baseline === undefined && found.baseline?.file) || store.baselineFile(report.serverId),
    place: listing.file ? { file: listing.file, text: listing.text } : found.baseline,
    similarLabel: found.baseline ? undefined : identity.similarLabel,
    sarif: decision.sarif,
    warnings: listing.warnings,
  };
  if (decision.needsConsent && job.confirm && !(await job.confirm(report))) {
    return { ok: true, ...settled, declined: true };
  }

  try {
    if (!(await store.commit(report.serverId, found.basis, { baseline, pending }))) {
      const newer = await findBaseline(store, identity, lang);
      return newer.ok ? settle(context, { ...seen, found: newer }, job) : newer;
    }
    if (pending !== undefined) settled.approveCommand = approveCommand(context, report);
  } catch (thrown) {
    const reason = reasonOf(thrown);
    if (baseline !== undefined)
      return storeFailure({ code: 'cannot_store', directory: store.directory, reason });
    // The verdict stands without the pending list.
    if (pending !== undefined) settled.pendingError = reason;
  }

  return { ok: true, ...settled };
}

function sarifFiles({ store }: Context, { identity, found, listing }: Observation): SarifFiles {
  const id = core().serverId(identity.label);
  return {
    list: listing.file && repositoryPath(listing.file),
    oldBaseline: repositoryPath(found.baseline?.file ?? store.baselineFile(id)),
    newBaseline: repositoryPath(store.baselineFile(id)),
    pending: repositoryPath(store.pendingFile(id)),
  };
}
