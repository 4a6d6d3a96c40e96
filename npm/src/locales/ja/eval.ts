import type { EvalTrend } from '../../generated/core.js';
import { grouped } from '../../text/numbers.js';
import type { evaluation as en } from '../en/eval.js';

const TRENDS: Record<EvalTrend, string> = {
  better: '偶然とは言えない改善です',
  worse: '偶然とは言えない悪化です',
  inconclusive: '偶然でも起こりうる差です',
};

export const evaluation: typeof en = {
  syntax: (reason) => `ケースが正しい YAML または JSON ではありません: ${reason}`,
  codeFence: 'この行は Markdown のコードフェンスです。削除してください。',
  noBreakSpace: 'この行にノーブレークスペース（U+00A0）があります。通常の空白にしてください。',
  notList: 'ファイルは 1 件以上のケースのリストにしてください。--init でひな形を作れます。',
  notCase: 'ケースは `request` と `tool` を持つマッピングにしてください。',
  unknownKey: (key, keys) =>
    `ケースに \`${key}\` というキーはありません。使えるキーは ${keys.join('、')} です。`,
  badRequest: '`request` には利用者の言葉を文字列で書いてください。数値は引用符で囲みます。',
  cutByComment: 'YAML は # 以降をコメントとして読みます。リクエストを引用符で囲んでください。',
  badTool: '`tool` にはツール名を書いてください。ツールを呼ぶべきでない場合は null です。',
  badArguments: '`arguments` はパラメーター名から値へのマッピングにしてください。',
  argumentsWithoutTool: '`tool: null` のケースに `arguments` は指定できません。',
  badBefore: '`before` はツール名のリストにしてください。',

  replaceRequests: '各 request を、利用者が実際に言いそうな言葉に書き換えてください。',
  wrote: (count, file) => `${file} に ${grouped(count)} 件のケースを書きました。`,
  exists: (file) => `${file} はすでにあるため、変更していません。`,
  noTools: '一覧にツールがないため、ケースを作れません。',

  progress: (done, total) => `${grouped(total)} 回中 ${grouped(done)} 回の試行が完了`,
  noKey: '--api-key-env で指定した環境変数が設定されていません。',
  endpointError: (reason) => `エンドポイントでエラーが起きました: ${reason}`,
  schemaRefused: (reason) =>
    `エンドポイントがツールのスキーマを拒否しました。\`forecall lint --target all\` で特定できる場合があります。応答: ${reason}`,
  notCompletion: (reply) => `応答がチャット補完の形式ではありません: ${reply}`,
  unusableSchema: (tool, reason) => `\`${tool}\` のスキーマでは引数を検証できません: ${reason}`,
  interrupted: '中断しました。レポートには完了したケースが含まれます。',
  nothingToSearch:
    'すべてのケースが `tool: null` のため、検索では何もテストできません。--model が必要です。',

  noTool: '（ツールなし）',
  found: (passed, total, rate) =>
    `${grouped(total)} 件中 ${grouped(passed)} 件（${rate}%）で、検索によりツールが見つかりました。`,
  passed: (model, passed, total) =>
    `${model} は ${grouped(total)} 件中 ${grouped(passed)} 件に合格しました。`,
  rate: (rate, low, high) => `合格率 ${rate}%（95% 信頼区間 ${low}%〜${high}%）。`,
  skipped: (count) => `\`tool: null\` の ${grouped(count)} 件はスキップしました。`,
  unfinished: (count) => `${grouped(count)} 件は完了しませんでした。`,
  confusion: (expected, called, count) =>
    `\`${expected}\` の代わりに \`${called}\` が ${grouped(count)} 回呼ばれました。`,
  base: (rate, improved, regressed) =>
    `古い一覧の合格率は ${rate}% です。${grouped(improved)} 件が改善し、${grouped(regressed)} 件が悪化しました。`,
  trend: (trend, p) => `${TRENDS[trend]}（符号検定、p = ${p}）。`,
  tokens: (input, output) => `トークン: 入力 ${grouped(input)}、出力 ${grouped(output)}。`,
};
