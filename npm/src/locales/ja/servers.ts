import { grouped } from '../../text/numbers.js';
import type { servers as en } from '../en/servers.js';

export const servers: typeof en = {
  state: {
    pinned: '固定済み',
    pending: '承認待ち',
    unpinned: '未固定',
    error: 'エラー',
    untrusted: '未信頼',
    disabled: '無効',
    rejected: 'クライアントで拒否済み',
    blocked: 'クライアントの設定で禁止',
    sandboxed: 'サンドボックスが必要',
    extension: '拡張機能が起動',
    project_gone: 'プロジェクトなし',
    settings: '設定により未検査',
    unsupported: '未対応の接続方式',
  },
  status: {
    pinned: '初回の固定',
    renewed: '再固定',
    unchanged: '変更なし',
    changed: '変更あり',
    refused: '未固定',
    missing: 'ベースラインなし',
    declined: '見送り',
  },
  verdict: { passed: '合格', failed: '不合格', unchecked: '未検査', skipped: 'スキップ' },

  guarded: 'guard あり',
  across: 'サーバー間の指摘',
  none: 'Forecall が対応するクライアントの設定にサーバーはありません。ほかの設定は check に --config FILE で渡してください。',
  nothingChecked: '何も検査していません。',
  toPin: '固定して検査するには: forecall check --all',
  alone: 'これらのフラグを付けて単独で検査するには:',
  progress: (done, total, labels) => `${done}/${total}  ${labels.join('、')} を待っています`,
  tally: (total, counts) =>
    `サーバー ${grouped(total)} 件: ${counts.map(([count, word]) => `${word} ${grouped(count)}`).join('、')}。`,
  tokens: (count) => `${count} トークン`,
  acrossFailed: 'サーバー間の指摘により不合格です。',
  unreadable: (count) =>
    `設定ファイル ${grouped(count)} 件を読めなかったため、漏れているサーバーがあるかもしれません。`,
  cost: (tokens) => `定義の合計は${tokens}です。`,
  untrusted: (count) =>
    `プロジェクトの設定はリポジトリの作者が書いたものなので、--all はそのサーバー ${grouped(count)} 件をスキップします。内容を読んだうえで、--trust-project を付けると起動します。`,
  unsaved: (reason) =>
    `サーバーのラベルと信頼を記録できなかったため（${reason}）、今回の実行に限り有効です。`,
};
