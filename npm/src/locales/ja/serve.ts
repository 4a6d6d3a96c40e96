import type { serve as en } from '../en/serve.js';

export const serve: typeof en = {
  question:
    'モデルが、ツール一覧を取得するためにこのコマンドをあなたの権限で実行するよう Forecall に求めています。承諾すると 1 回だけ実行します。',
  unlisted: 'あなた自身の設定にも、信頼した設定にもないコマンドです。',
  skipped: (state) => `設定にはありますが、Forecall はスキップしています（${state}）。`,
  refusal: {
    cannot_ask:
      'コマンドは実行していません。command、args、env、cwd がユーザーの設定で起動するどのサーバーとも一致せず、このクライアントはユーザーに確認できません。ユーザーは、設定に追加するか、ターミナルで検査するか、`forecall serve` に --allow-any-command を付けて起動できます。',
    too_long_to_ask:
      'コマンドは実行していません。ユーザーの設定で起動するものではなく、長すぎて全体を表示できません。ユーザーは、設定に追加するか、ターミナルで検査するか、`forecall serve` に --allow-any-command を付けて起動できます。',
    declined: 'ユーザーが許可しなかったため、コマンドは実行していません。',
  },
};
