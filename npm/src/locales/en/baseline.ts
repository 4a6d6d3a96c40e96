import type { StoreError } from '../../baseline/errors.js';
import type { PinStatus } from '../../generated/core.js';
import { counted } from '../../text/numbers.js';

const findings = (count: number) => counted(count, 'security finding');

export const baseline = {
  drift: 'Drift',
  security: 'Security findings',
  instructions: "the server's instructions",
  accepted: (count: number) => `Not shown: ${findings(count)} accepted with the baseline.`,

  status: {
    pinned:
      'First contact: there was no baseline, so nothing was compared. This list is now pinned.',
    renewed: 'Pinned. Later checks compare with this.',
    unchanged: 'No changes since the baseline.',
    changed: 'This is not the list that was pinned. The baseline is unchanged.',
    refused: 'Not pinned, because of high or critical security findings.',
    missing:
      'There is no baseline, so nothing was compared, and none was made. Make one with `forecall baseline` and, for CI, commit it.',
    declined: 'Nothing was pinned.',
  } satisfies Record<PinStatus, string>,
  baseline: 'Baseline',
  toApprove: 'To review what was seen and pin it:',
  toAccept:
    'Add --accept-findings only if you have read the security findings and still trust the server.',
  onlyTheUser:
    'Only the user can pin this list: show them approveCommand, and do not run it yourself.',
  noTarget: 'Name the server with `url` or `command`.',
  similar: 'A similar baseline exists. If it is the same server, compare with it by adding:',
  question: 'Pin this? [y/N] ',
  noTerminal: 'There is no terminal to ask on. Read the changes, then run this again with --yes.',
  pendingNotKept: (reason: string) =>
    `This list could not be kept for \`forecall approve\` (${reason}). The result stands.`,

  nonePending: 'Nothing awaits approval.',
  noSuchPin: (label: string) =>
    `No pin has the label "${label}". \`forecall list-baselines\` lists the project's, and with --global yours.`,
  willForget: (label: string, file: string) =>
    `This removes the pin of "${label}" (${file}) and anything pending. The server's next list will be pinned as a first contact.`,
  forgetQuestion: 'Remove it? [y/N] ',
  forgotten: 'Removed.',
  cannotForget: (reason: string) => `The pin cannot be removed (${reason}).`,
  unused: 'Pins that none of these configs uses',
  toForget:
    'A command that you typed, or another project, may still use one. To remove it: forecall forget --global LABEL',

  baselinesIn: (directory: string) => `Baselines in ${directory}`,
  noBaselines: (directory: string) => `No baselines in ${directory}.`,
  pending: 'awaits approval',

  failure(error: StoreError): string {
    switch (error.code) {
      case 'label_required':
        return 'This target has no name to keep a baseline under. Give one with --label.';
      case 'needs_consent':
        return 'This is not the list that was pinned, so nothing was stored. Show a person the report of `checkServer`, then call `approveServer`, or pass `yes: true`.';
      case 'damaged_record':
        return `${error.file} is damaged, or is from a newer Forecall. It records which baseline is whose, and which projects you trust. Restore it, or delete it to start again.`;
      case 'not_configured':
        return `No server that may be started has that name. Those that may: ${error.known.join(', ') || 'none'}.`;
      case 'nothing_pending':
        return `Nothing awaits approval for "${error.label}" in ${error.directory}. Run \`forecall check\`, which prints the command to use.`;
      case 'awaits_approval':
        return `Your settings skip "${error.label}", but a change to it awaits approval. To review it: forecall approve --all`;
      case 'cannot_store':
        return `The baseline cannot be stored in ${error.directory} (${error.reason}), so nothing was pinned. Choose another place with --baseline-dir.`;
      case 'cannot_log':
        return `The log ${error.file} cannot be written (${error.reason}).`;
      case 'cannot_list':
        return `The directory ${error.directory} cannot be read (${error.reason}).`;
    }
  },
};
