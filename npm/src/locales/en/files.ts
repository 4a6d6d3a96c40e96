import { grouped } from '../../text/numbers.js';

export const files = {
  notFound: 'There is no such file.',
  isDirectory: 'This is a directory. Name the JSON file that holds the tools list.',
  cannotRead: (reason: string) => `The file cannot be read (${reason}).`,
  badEncoding:
    'The bytes are not valid UTF-8, or UTF-16 with a byte order mark. The file may be in a legacy encoding such as Shift_JIS or Windows-1252, compressed, or cut off. Save it again as UTF-8.',
  tooLarge: (limit: number) =>
    `The input is larger than the limit of ${grouped(limit)} bytes. Raise it with --max-bytes.`,
};
