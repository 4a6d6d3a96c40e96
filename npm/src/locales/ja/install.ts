import { grouped } from '../../text/numbers.js';
import type { install as en } from '../en/install.js';

export const install: typeof en = {
  tally: (edited, unchanged, left) =>
    `項目: 編集 ${grouped(edited)}、変更不要 ${grouped(unchanged)}、対象外 ${grouped(left)}。`,
  question: 'この内容で編集しますか? [y/N] ',
  saved: (file, backup) => `${file} を編集しました。バックアップ: ${backup}`,
  restart: '設定を読み直すため、各クライアントを再起動してください。',
  changedMeanwhile: (file) =>
    `${file} は読み込み後に変更されたため、編集していません。もう一度実行してください。`,
  cannotWrite: (file, reason) => `${file} またはそのバックアップに書き込めません（${reason}）。`,

  left(obstacle, states) {
    switch (obstacle.code) {
      case 'skipped':
        return `対象外（${states[obstacle.reason]}）。クライアントがこの項目から起動するようになったら、再実行してください。`;
      case 'project':
        return '対象外: プロジェクトの設定は、指定されたときだけ編集します:';
      case 'sandboxed':
        return '対象外: クライアントのサンドボックス内では guard がベースラインを使えません。そのまま使うか、サンドボックスを無効にして再実行してください。';
      case 'plugin':
        return '対象外: プラグインの更新で guard が外れてしまいます。エントリを自分の設定にコピーし、プラグイン側を無効にして再実行してください。';
      case 'transport':
        return '対象外: guard が使えるのは stdio、Streamable HTTP、HTTP+SSE だけです。サーバーが対応していれば、切り替えて再実行してください。';
      case 'client_field':
        return `対象外: "${obstacle.field}" はクライアントにしか使えません。ヘッダーか \`forecall login\` に置き換えて、再実行してください。`;
      case 'needs_login':
        return '対象外: サインインが必要ですが、guard はクライアントのサインインを使えません。サインインしてから再実行してください:';
      case 'unreachable':
        return '対象外: サインインが必要かどうかをサーバーに確認できません。次のコマンドが成功してから再実行してください:';
      case 'invalid':
        return '対象外: この項目はこのままでは使えません。理由を見るには:';
      case 'layout':
        return '対象外: ほかの部分を変えずにこの項目を編集できません。手で編集してください。';
      case 'own_flags':
        return '対象外: この guard のフラグは項目に戻せません。手で編集してください。';
    }
  },
};
