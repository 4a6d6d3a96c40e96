import { grouped } from '../../text/numbers.js';
import type { files as en } from '../en/files.js';

export const files: typeof en = {
  notFound: 'ファイルが見つかりません。',
  isDirectory: 'これはディレクトリです。ツール一覧の JSON ファイルを指定してください。',
  cannotRead: (reason) => `ファイルを読み込めません（${reason}）。`,
  badEncoding:
    'UTF-8 としても BOM 付きの UTF-16 としても読めません。Shift_JIS などの文字コードで保存されたか、圧縮されているか、途中で切れている可能性があります。UTF-8 で保存し直してください。',
  tooLarge: (limit) =>
    `入力が上限の ${grouped(limit)} バイトを超えています。上限は --max-bytes で変更できます。`,
};
