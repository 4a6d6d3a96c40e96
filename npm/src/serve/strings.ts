import type { Lang } from '../generated/core.js';

const en = {
  question:
    'A model asks Forecall to run this command, with your rights, to list its tools. Accept to run it once.',
  unlisted: 'It is in none of your own or trusted configs.',
  skipped: (state: string) => `A config has it, but Forecall skips it there: ${state}.`,
  refusal: {
    cannot_ask:
      "The command was not run. Its command, args, env and cwd do not equal those of a server that the user's configs start, and this client cannot ask the user. The user can add it to a config, check it in a terminal, or start `forecall serve` with --allow-any-command.",
    too_long_to_ask:
      "The command was not run. The user's configs do not start it, and it is too long to show the user in full. The user can add it to a config, check it in a terminal, or start `forecall serve` with --allow-any-command.",
    declined: 'The command was not run, because the user did not allow it.',
  },
};

const ja: typeof en = {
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

export type Refusal = keyof typeof en.refusal;

export const SERVE_STRINGS: Record<Lang, typeof en> = { en, ja };
