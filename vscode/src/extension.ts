import type { ExtensionContext } from 'vscode';
import { registerCompareCommand } from './editor/compare.js';
import { registerDiagnostics } from './editor/diagnostics.js';
import { registerQuickFixes } from './editor/fixes.js';
import { OpenLists } from './editor/lists.js';
import { registerCodeLenses, registerHovers } from './editor/scores.js';
import { registerStatusBar } from './editor/status.js';

const FEATURES = [
  registerDiagnostics,
  registerCodeLenses,
  registerHovers,
  registerStatusBar,
  registerQuickFixes,
  registerCompareCommand,
];

export function activate({ subscriptions }: ExtensionContext): void {
  const lists = new OpenLists();
  subscriptions.push(...FEATURES.flatMap((feature) => feature(lists)), ...lists.watch());
}
