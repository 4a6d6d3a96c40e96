import type { Impact } from '../../generated/core.js';
import { counted, grouped } from '../../text/numbers.js';

export const diff = {
  topics: {
    hostile: 'Hostile',
    added: 'Added',
    removed: 'Removed',
    breaking: 'Breaking',
    hints: 'Hints',
    unknown: 'Effect unknown',
    new_text: 'New text',
    old_text: 'Text cut or moved',
    compatible: 'Compatible',
    tokens: 'Tokens',
  },
  nothingHostile: 'No new high or critical security finding.',
  otherReasons: 'Other changes.',
  tokens: (before: number, after: number) => `About ${grouped(before)} → ${grouped(after)}.`,
  sentenceMarks: { moved_in: 'moved here', moved_out: 'moved away', repeated: 'repeated' },
  moreSentences: (count: number) => `and ${counted(count, 'more sentence')}`,
  wholeTool: (name: string) => `The whole of ${name}`,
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
