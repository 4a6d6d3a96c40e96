import type { Lang } from '../generated/core.js';
import { grouped } from '../text/numbers.js';

const en = {
  notFound: 'There is no such file.',
  isDirectory: 'This is a directory. Name the JSON file that holds the tools list.',
  cannotRead: (reason: string) => `The file cannot be read (${reason}).`,
  badEncoding:
    'The bytes are not valid UTF-8, or UTF-16 with a byte order mark. The file may be in a legacy encoding such as Shift_JIS or Windows-1252, compressed, or cut off. Save it again as UTF-8.',
  tooLarge: (limit: number) =>
    `The input is larger than the limit of ${grouped(limit)} bytes. Raise it with --max-bytes.`,
};

const ja: typeof en = {
  notFound: 'ファイルが見つかりません。',
  isDirectory: 'これはディレクトリです。ツール一覧の JSON ファイルを指定してください。',
  cannotRead: (reason) => `ファイルを読み込めません（${reason}）。`,
  badEncoding:
    'UTF-8 としても BOM 付きの UTF-16 としても読めません。Shift_JIS などの文字コードで保存されたか、圧縮されているか、途中で切れている可能性があります。UTF-8 で保存し直してください。',
  tooLarge: (limit) =>
    `入力が上限の ${grouped(limit)} バイトを超えています。上限は --max-bytes で変更できます。`,
};

export const FILE_STRINGS: Record<Lang, typeof en> = { en, ja };
