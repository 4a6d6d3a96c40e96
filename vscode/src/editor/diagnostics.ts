import type { LintSeverity } from 'forecall/inline';
import {
  Diagnostic,
  DiagnosticSeverity,
  type Disposable,
  Location,
  languages,
  type Uri,
} from 'vscode';
import type { Problem } from '../view/analysis.js';
import { startOf } from '../view/places.js';
import { toRange } from './host.js';
import type { Lists } from './lists.js';
import { SETTINGS_FILE } from './settings.js';

const SEVERITIES: Record<LintSeverity, DiagnosticSeverity> = {
  critical: DiagnosticSeverity.Error,
  major: DiagnosticSeverity.Warning,
  minor: DiagnosticSeverity.Information,
};

export function showDiagnostics(lists: Lists): Disposable[] {
  const collection = languages.createDiagnosticCollection('forecall');
  const listener = lists.onDidChange(({ document, list }) => {
    const diagnostics = list?.problems.map((problem) => toDiagnostic(problem, list.settingsUri));
    collection.set(document.uri, diagnostics);
  });
  return [collection, listener];
}

export function toDiagnostic(problem: Problem, settingsUri?: Uri): Diagnostic {
  const { extent, message, severity, code, inSettings } = problem;
  const diagnostic = new Diagnostic(toRange(extent), message, SEVERITIES[severity]);
  diagnostic.source = 'Forecall';
  diagnostic.code = code;
  if (inSettings && settingsUri) {
    const start = startOf(inSettings);
    const location = new Location(settingsUri, toRange({ start, end: start }));
    diagnostic.relatedInformation = [{ location, message: SETTINGS_FILE }];
  }
  return diagnostic;
}
