import { InvalidArgumentError, Option } from 'commander';
import { FORMAT_NAMES, type Format } from '../../emit/formats.js';

export interface ReportFile {
  format: Format;
  path: string;
}

export function reportFlag(): Option {
  return new Option(
    '--report <format=file>',
    'also write the report to a file, in any format (repeatable)',
  ).argParser((value, reports: ReportFile[] = []) => [...reports, parseReport(value)]);
}

function parseReport(value: string): ReportFile {
  const [, name, path] = /^(\w+)=(.+)$/s.exec(value) ?? [];
  const format = FORMAT_NAMES.find((known) => known === name);
  if (!format || !path || path === '-') {
    throw new InvalidArgumentError(`Give FORMAT=FILE. The formats are ${FORMAT_NAMES.join(', ')}.`);
  }
  return { format, path };
}
