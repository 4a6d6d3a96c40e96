// The file that `eval --init` writes.
import { stringify } from 'yaml';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import { escapeText, toJson } from '../text/escape.js';
import type { Tool } from '../types.js';

const SCHEMA_COMMENT =
  '# yaml-language-server: $schema=./node_modules/forecall/forecall.cases.schema.json';

/** One case for each tool, whose request is the tool's name in words. */
export function casesTemplate(tools: Tool[], format: 'yaml' | 'json', lang: Lang): string {
  const cases = tools.map(({ name }) => ({
    request: escapeText(name.replace(/[_.-]+/g, ' ').trim() || name),
    tool: name,
  }));
  if (format === 'json') return `${toJson(cases)}\n`;
  return `${SCHEMA_COMMENT}\n# ${STRINGS[lang].eval.replaceRequests}\n${stringify(cases)}`;
}
