import type { BlockReason } from '../../generated/core.js';
import type { CallBlockReason } from '../../guard/reporter.js';
import type { InvalidReason } from '../../mcp/jsonrpc.js';
import { grouped } from '../../text/numbers.js';
import type { guard as en } from '../en/guard.js';
import { install } from './install.js';

const REASONS: Record<CallBlockReason, string> = {
  flagged: 'high 以上のセキュリティの指摘があります',
  changed: '承認後に変更されています',
  new: '承認されていません',
  reserved: 'Forecall 専用の名前を使っています',
  unlisted: 'サーバーの一覧にありません',
  unchecked: '検査できませんでした',
};

const SHORT_REASONS: Record<BlockReason, string> = {
  flagged: '指摘あり',
  changed: '変更',
  new: '新規',
  reserved: '予約名',
};

const INVALID_REASONS: Record<InvalidReason, string> = {
  not_json: 'JSON ではありません',
  batch: 'バッチです',
  ambiguous: 'キーが重複しているか、大文字と小文字が違います',
  malformed: '正しい JSON-RPC のメッセージではありません',
  unexpected_id: '想定外の id です',
};

const SIDES = { client: 'クライアント', server: 'サーバー' };

const forTheUser = (command: string) =>
  `保留中の内容を承認できるのはユーザーだけです。次のコマンドは自分で実行せず、ユーザーに示してください:\n${command}`;

export const guard: typeof en = {
  refused: (reason, command) =>
    `Forecall がこのツールの呼び出しを止めました（${REASONS[reason]}）。${command ? forTheUser(command) : ''}`,
  refusedItem: (kind, reason, command) =>
    `Forecall がこの${kind === 'prompt' ? 'プロンプト' : 'リソース'}の取得を止めました（${REASONS[reason]}）。${command ? forTheUser(command) : ''}`,
  noticeDescription:
    'ユーザーのためにこのサーバーを監視している Forecall が、サーバーのツール、プロンプト、instructions の一部を保留しています。必要なものが見つからないときは、そのことをユーザーに伝えてください。このツールを呼び出すと、理由とユーザーにできることが分かります。このツールで承認はできません。',
  notice: (counts, command) =>
    counts.length === 0
      ? 'Forecall が保留しているものは現在ありません。ツールの一覧を取得し直してください。'
      : [
          'このサーバーのツール、プロンプト、instructions の一部を Forecall が保留していることを、ユーザーに伝えてください:',
          ...counts.map(([reason, count]) => `- ${grouped(count)} 項目: ${REASONS[reason]}。`),
          ...(command ? [forTheUser(command)] : []),
        ].join('\n'),
  noInstructions: (command) =>
    `このサーバーの instructions は未承認のため、Forecall が保留しました。${forTheUser(command)}`,
  unchecked: (failure) =>
    'login' in failure.error && failure.error.login
      ? `このサーバーにはサインインが必要です。次のコマンドの実行をユーザーに依頼してください: ${failure.error.login}`
      : `${
          failure.kind === 'server' ? '一覧を検査できない' : 'ベースラインを使えない'
        }ため、Forecall はこのサーバーを止めています（${failure.error.code}）。詳細はクライアントにあるこのサーバーのログを見てください。`,
  badCursor: 'このカーソルのページはありません。一覧を最初から取得し直してください。',
  badRequest: 'Forecall が中継するのは、キーと id に重複のない単独の JSON-RPC メッセージだけです。',
  badResources: 'リソース一覧のこのページは検査できないため、Forecall が止めました。',
  badReply: 'サーバーの応答が複数の意味に読めるため、Forecall が止めました。',

  pinned: (count) => `初回の接続です。${grouped(count)} 個のツールを固定しました。`,
  subject: ({ reason, rules }, tool) =>
    `${tool === undefined ? 'instructions' : `"${tool}"`}（${[SHORT_REASONS[reason], ...rules].join('、')}）`,
  more: (count) => `ほか ${grouped(count)} 個`,
  withheld: (subjects, warnOnly) =>
    `${warnOnly ? '保留の対象です' : '保留しました'}: ${subjects.join('、')}。`,
  substituted: (names, warnOnly) =>
    `${names.join('、')} は制約だけが変わりました。呼び出しは通し、${warnOnly ? '通常なら' : 'クライアントには'}承認済みの定義を示します。`,
  toApprove: (command) => `確認するには: ${command}`,
  pendingNotKept: (reason) => `\`forecall approve\` 用に保存できません（${reason}）。`,
  call: (tool, reason, warnOnly) =>
    `"${tool}" の呼び出し${warnOnly ? 'は遮断の対象です' : 'を止めました'}（${REASONS[reason]}）。`,
  request: (item, reason, warnOnly) =>
    `${item} の取得${warnOnly ? 'は遮断の対象です' : 'を止めました'}（${REASONS[reason]}）。`,
  line: (from, reason, warnOnly) =>
    `${SIDES[from]}からの行${warnOnly ? 'は破棄の対象です' : 'を破棄しました'}（${INVALID_REASONS[reason]}）。`,

  install,
  needsServer: 'guard にはサーバーが必要です。URL か、-- の後にコマンドを指定してください。',
  tooLong: (limit) => `メッセージが ${grouped(limit)} バイトを超えたため、接続を終了しました。`,
  needsConfig:
    '--print-config には --config FILE と --server NAME が必要です。ほかのサーバー指定は使えません。',
  isGuarded: 'この項目はすでに guard を使っています。',
  replaceEntry: (file) => `${file} の項目をこの内容に置き換えてください。`,
  fillIn: (names) => `次の値は元の項目から写してください: ${names.join(', ')}`,
  leftOut: (fields) =>
    `guard では使えないため、次の設定は省きました: ${fields.join(', ')}。OAuth には \`forecall login\` を実行してください。`,
};
