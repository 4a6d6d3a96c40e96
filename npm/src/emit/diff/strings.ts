import type { Impact, Lang } from '../../generated/core.js';
import { counted, grouped } from '../../text/numbers.js';

const en = {
  server: '(server)',
  unnamed: '(no name)',
  tools: (count: number) => counted(count, 'tool'),
  places: (count: number) => counted(count, 'place'),
  moreLines: (count: number) => `… ${counted(count, 'more line')}`,
  moreAlike: (count: number) => `… and ${grouped(count)} more like it`,
  moreCuts: (count: number) => `… and text was removed in ${counted(count, 'more place')}`,
  moreChanges: (count: number) => `… and ${counted(count, 'more change')}, none of them worse`,
  seeAll: 'Some of it is cut short. See everything with --verbose.',
  unchanged: 'No changes.',
  partlyCompared: 'No changes in the fields that could be compared.',
  verdict: (impact: string) => `Verdict: ${impact}.`,
  tally: (count: number, impacts: [Impact, number][]) =>
    `${counted(count, 'change')}: ${impacts.map(([impact, n]) => `${grouped(n)} ${impact}`).join(', ')}.`,
  score: (before: string, after: string) => `Score ${before} → ${after}.`,
};

const ja: typeof en = {
  server: '（サーバー）',
  unnamed: '（名前なし）',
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

export type DiffStrings = typeof en;

export const DIFF_STRINGS: Record<Lang, DiffStrings> = { en, ja };
