import type { ExtensionContext } from 'vscode';
import { offerComparison } from './editor/compare.js';
import { showDiagnostics } from './editor/diagnostics.js';
import { offerFixes } from './editor/fixes.js';
import { Lists } from './editor/lists.js';
import { showHovers, showLenses } from './editor/scores.js';
import { showStatus } from './editor/status.js';

const FEATURES = [showDiagnostics, showLenses, showHovers, showStatus, offerFixes, offerComparison];

export function activate({ subscriptions }: ExtensionContext): void {
  const lists = new Lists();
  subscriptions.push(...FEATURES.flatMap((feature) => feature(lists)), ...lists.watch());
}
