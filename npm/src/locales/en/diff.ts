import type { Impact } from '../../generated/core.js';
import { counted, grouped } from '../../text/numbers.js';

export const diff = {
  server: '(server)',
  unnamed: '(no name)',
  items: (count: number) => counted(count, 'item'),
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
