import { grouped } from '../../text/numbers.js';
import type { baseline as en } from '../en/baseline.js';

export const baseline: typeof en = {
  drift: '変更',
  security: 'セキュリティの指摘',
  instructions: 'サーバーの instructions',
  accepted: (count) =>
    `ベースラインで受け入れ済みのセキュリティの指摘 ${grouped(count)} 件は表示していません。`,

  status: {
    pinned: '初回の接続です。ベースラインがないため比較はしていません。この一覧を固定しました。',
    renewed: '固定しました。以後はこの内容と比較します。',
    unchanged: 'ベースラインからの変更はありません。',
    changed: '固定した一覧と異なります。ベースラインは変更していません。',
    refused: 'high 以上のセキュリティの指摘があるため、固定しませんでした。',
    missing:
      'ベースラインがないため、比較も作成もしていません。`forecall baseline` で作成し、CI で使う場合はコミットしてください。',
    declined: '何も固定していません。',
  },
  baseline: 'ベースライン',
  toApprove: '内容を確認して固定するには:',
  toAccept:
    'セキュリティの指摘を読んだうえでサーバーを信頼する場合に限り、--accept-findings を付けてください。',
  onlyTheUser:
    'この一覧を固定できるのはユーザーだけです。approveCommand は自分で実行せず、ユーザーに示してください。',
  noTarget: '`url` か `command` でサーバーを指定してください。',
  similar: '似たベースラインがあります。同じサーバーなら、次のフラグを付けて比較してください:',
  question: 'この内容で固定しますか？ [y/N] ',
  noTerminal:
    '確認するための端末がありません。変更を読んでから、--yes を付けて実行し直してください。',
  pendingNotKept: (reason) =>
    `この一覧を \`forecall approve\` 用に保存できませんでした（${reason}）。結果は有効です。`,

  nonePending: '承認待ちはありません。',
  noSuchPin: (label) =>
    `ラベル "${label}" のベースラインはありません。\`forecall list-baselines\` でプロジェクトの、--global を付けるとユーザーの一覧を表示します。`,
  willForget: (label, file) =>
    `"${label}" のベースライン（${file}）と承認待ちの一覧を削除します。このサーバーの次の一覧は、初回の接続として固定されます。`,
  forgetQuestion: '削除しますか? [y/N] ',
  forgotten: '削除しました。',
  cannotForget: (reason) => `ベースラインを削除できません（${reason}）。`,
  unused: 'これらの設定で使われていないベースライン',
  toForget:
    '直接入力したコマンドや、ほかのプロジェクトが使っている場合があります。削除するには: forecall forget --global LABEL',

  baselinesIn: (directory) => `${directory} のベースライン`,
  noBaselines: (directory) => `${directory} にベースラインはありません。`,
  pending: '承認待ち',

  failure(error) {
    switch (error.code) {
      case 'label_required':
        return 'この対象にはベースラインに付ける名前がありません。--label で指定してください。';
      case 'needs_consent':
        return '固定した一覧と異なるため、何も保存していません。`checkServer` のレポートを人が確認してから `approveServer` を呼ぶか、`yes: true` を渡してください。';
      case 'damaged_record':
        return `${error.file} が壊れているか、新しい Forecall のものです。サーバーとベースラインの対応と、信頼したプロジェクトを記録するファイルです。復元するか、削除してやり直してください。`;
      case 'not_configured':
        return `その名前で起動できるサーバーはありません。起動できるもの: ${error.known.join('、') || 'なし'}。`;
      case 'nothing_pending':
        return `${error.directory} に "${error.label}" の承認待ちの一覧はありません。\`forecall check\` を実行すると、使うコマンドが表示されます。`;
      case 'awaits_approval':
        return `"${error.label}" は設定でスキップされていますが、承認待ちの変更があります。確認するには: forecall approve --all`;
      case 'cannot_store':
        return `${error.directory} にベースラインを保存できないため（${error.reason}）、固定していません。--baseline-dir で別の場所を指定してください。`;
      case 'cannot_log':
        return `ログ ${error.file} に書き込めません（${error.reason}）。`;
      case 'cannot_list':
        return `ディレクトリ ${error.directory} を読めません（${error.reason}）。`;
    }
  },
};
