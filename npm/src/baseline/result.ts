// Decides on one list for `check`, `baseline` or `approve`, and asks a person before trust is renewed.

import { repositoryPath } from '../files/repository-path.js';
import type {
  Decision,
  NoConsent,
  PinFiles,
  PinOptions,
  PinReport,
  Run,
} from '../generated/core.js';
import type { CaptureWarning } from '../mcp/errors.js';
import { core, type Outcome } from '../wasm/core.js';
import type { BaselineLookup } from './baselines.js';
import { approveCommand } from './command.js';
import type { Context } from './context.js';
import { decideAndStore } from './decide.js';
import { fileFailure, type Result } from './errors.js';
import type { FetchedTarget } from './fetch.js';

/** A report, and what was stored as a result. */
export interface DecisionResult {
  report: PinReport;
  run: Run;
  /** The baseline that was written or else compared with or, if there is none, where it would be. */
  baselineFile: string;
  /** For the user to run, if the list was kept as pending. */
  approveCommand?: string;
  /** Why the list could not be kept as pending, such as `EROFS`. */
  pendingError?: string;
  /** On a first contact, a label in the store that may be the same server. */
  similarLabel?: string;
  /** Nobody agreed, so nothing was stored. */
  declined?: boolean;
  /** It was declined because there was nobody to ask. */
  needsYes?: boolean;
  warnings: CaptureWarning[];
}

/** How a person agrees to replace a pin. If neither field is set, no pin is replaced. */
export interface Consent {
  /** The user has agreed in advance. */
  yes?: boolean;
  /** Asks the user. */
  confirm?(report: PinReport): Promise<boolean>;
}

export interface Job extends Consent {
  decide(text: string, options: PinOptions): Outcome<Decision>;
  /** The user was asked, and said no. */
  hasRefused?: boolean;
}

/** Without `seen.found`, the baseline is read anew. */
export async function decideAndReport(
  context: Context,
  seen: Pick<FetchedTarget, 'identity' | 'listing'> & { found?: BaselineLookup },
  job: Job,
): Promise<Result<DecisionResult>> {
  const { identity, listing } = seen;
  const noConsent = whyNoConsent(job);
  const stored = await decideAndStore<Decision>(context, identity, {
    found: seen.found,
    decide(options, found) {
      const files = pinFiles(context, { identity, listing, found });
      const { capabilities } = listing;
      const decision = job.decide(listing.text, { ...options, capabilities, files, noConsent });
      return decision.ok ? decision : fileFailure(decision.error, listing.name);
    },
    allow: async ({ needsConsent, report }) =>
      !needsConsent || job.yes === true || (await job.confirm?.(report)) === true,
  });
  if (!stored.ok) return stored;

  const { decision, found, isAllowed, pendingError } = stored;
  if (!isAllowed && !noConsent) {
    return decideAndReport(context, { ...seen, found }, { decide: job.decide, hasRefused: true });
  }
  const { report, run, baseline, pending } = decision;
  const isPending = isAllowed && pending !== undefined && pendingError === undefined;
  return {
    ok: true,
    report,
    run,
    baselineFile:
      (baseline === undefined && found.baseline?.file) ||
      context.store.baselineFile(report.serverId),
    approveCommand: isPending ? approveCommand(context, report) : undefined,
    pendingError,
    similarLabel: found.baseline ? undefined : identity.similarLabel,
    warnings: listing.warnings,
    ...(!isAllowed && { declined: true, needsYes: noConsent === 'unavailable' }),
  };
}

function whyNoConsent({ hasRefused, yes, confirm }: Job): NoConsent | undefined {
  if (hasRefused) return 'refused';
  return yes === true || confirm ? undefined : 'unavailable';
}

function pinFiles(
  { store }: Context,
  { identity, found, listing }: Omit<FetchedTarget, 'otherEras'>,
): PinFiles {
  const id = core().serverId(identity.label);
  return {
    list: listing.file && repositoryPath(listing.file),
    oldBaseline: repositoryPath(found.baseline?.file ?? store.baselineFile(id)),
    newBaseline: repositoryPath(store.baselineFile(id)),
    pending: repositoryPath(store.pendingFile(id)),
  };
}
