import { grouped } from '../../text/numbers.js';
import type { diff as en } from '../en/diff.js';

export const diff: typeof en = {
  topics: {
    hostile: '悪意',
    added: '追加',
    removed: '削除',
    breaking: '非互換',
    hints: 'ヒント',
    unknown: '影響不明',
    new_text: '新しい文章',
    old_text: '文章の削除・移動',
    compatible: '互換',
    tokens: 'トークン',
  },
  nothingHostile: 'high 以上の新しいセキュリティの指摘はありません。',
  otherReasons: 'その他の変更です。',
  tokens: (before, after) => `約 ${grouped(before)} → ${grouped(after)}。`,
  sentenceMarks: { moved_in: 'ここへ移動', moved_out: 'ほかへ移動', repeated: '重複' },
  moreSentences: (count) => `ほか ${grouped(count)} 文`,
  wholeTool: (name) => `${name} の全体`,
  server: '（サーバー）',
  unnamed: '（名前なし）',
  items: (count) => `${grouped(count)} 項目`,
  tools: (count) => `ツール ${grouped(count)} 個`,
  places: (count) => `${grouped(count)} か所`,
  moreLines: (count) => `… ほか ${grouped(count)} 行`,
  moreAlike: (count) => `… ほか同様のもの ${grouped(count)} 件`,
  moreCuts: (count) => `… ほか ${grouped(count)} か所で文章が削除されました`,
  moreChanges: (count) => `… ほか ${grouped(count)} 件（これより重い変更はありません）`,
  seeAll: '一部を省略しました。すべて見るには --verbose を付けてください。',
  unchanged: '変更はありません。',
  partlyCompared: '比較できたフィールドに変更はありません。',
  verdict: (impact) => `判定: ${impact}。`,
  tally: (count, impacts) =>
    `変更 ${grouped(count)} 件（${impacts.map(([impact, n]) => `${impact} ${grouped(n)}`).join('、')}）。`,
  score: (before, after) => `スコア ${before} → ${after}。`,
};
