// All that the editor shows about one tool list. Nothing under view/ knows VS Code.
import {
  type AppliedSettings,
  escapeText,
  type Issue,
  type Lang,
  type LintReport,
  type LintSeverity,
  lintToolsList,
  scanToolsList,
  type ToolScore,
  type ToolsListError,
} from 'forecall/inline';
import { type Extent, headOf, type Place, splitLines, tokenAt } from './places.js';
import { STRINGS } from './strings.js';

export interface Problem {
  extent: Extent;
  severity: LintSeverity;
  code: string;
  /** Plain text, with nothing hidden in it. */
  message: string;
  /** The key that belongs at `extent`. */
  rename?: string;
  /** Where the fault is, if it is in the settings. */
  inSettings?: Place;
}

export interface Analysis {
  /** Absent if the list was refused. */
  report?: LintReport;
  /** Present if the settings changed the findings, even those of a refused list. */
  appliedSettings?: AppliedSettings;
  problems: Problem[];
  tools: (ToolScore & { head: Extent })[];
}

export interface Options {
  lang: Lang;
  /** The text of `forecall.config.json`. */
  settings?: string;
  /** What to call that file. */
  settingsFile?: string;
}

export function analyse(text: string, options: Options): Analysis {
  const lines = splitLines(text);
  const toProblem = ({ severity, code, message, ...place }: Issue): Problem => ({
    extent: headOf(place, lines),
    severity,
    code,
    message: escapeText(message),
  });

  const result = lintToolsList(text, options);
  if (result.ok) {
    const { report } = result;
    const tools = report.tools.map((tool) => ({ ...tool, head: headOf(tool, lines) }));
    const { appliedSettings } = report;
    return { report, appliedSettings, problems: issuesOf(report).map(toProblem), tools };
  }

  const { error } = result;
  if (error.code === 'invalid_settings') {
    const plain = analyse(text, { lang: options.lang });
    const message = STRINGS[options.lang].badSettings(error.message);
    const problem = { ...refusal(error, tokenAt({}, lines), message), inSettings: error };
    return { ...plain, problems: [problem, ...plain.problems] };
  }
  // One malformed tool must not hide a poisoned one.
  const scan = scanToolsList(text, options);
  const findings = scan.ok ? scan.report.findings.map(toProblem) : [];
  const appliedSettings = scan.ok ? scan.report.appliedSettings : undefined;
  return {
    appliedSettings,
    problems: [...refusals(error, lines, options.lang), ...findings],
    tools: [],
  };
}

export function issuesOf({ serverIssues, tools }: LintReport): Issue[] {
  return [...serverIssues, ...tools.flatMap((tool) => tool.issues)];
}

function refusals(error: ToolsListError, lines: string[], lang: Lang): Problem[] {
  const strings = STRINGS[lang];
  switch (error.code) {
    case 'snake_case_keys':
      return error.keys.map(({ key, expected, ...place }) => ({
        ...refusal(error, tokenAt(place, lines), strings.snakeCase(key, expected)),
        rename: expected,
      }));
    case 'invalid_tool':
      return error.fields.map(({ path, expected, found, ...place }) =>
        refusal(error, headOf(place, lines), strings.wrongType(path, expected, found)),
      );
    default:
      return [refusal(error, tokenAt(error, lines), error.message)];
  }
}

function refusal({ code }: ToolsListError, extent: Extent, message: string): Problem {
  return { extent, severity: 'critical', code, message: escapeText(message) };
}
