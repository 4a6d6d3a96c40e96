import type { Impact, Lang, ToolComponents } from 'forecall/inline';

const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const en = {
  score: (score: number) => `Score ${score}/100`,
  average: (score: string) => `Average score ${score}/100`,
  tools: (count: number) => counted(count, 'tool'),
  findings: (count: number) => counted(count, 'finding'),
  securityFindings: (count: number) => counted(count, 'security finding'),
  tokens: (count: number) => `about ${counted(count, 'token')}`,
  components: {
    purpose: 'Purpose',
    usageContext: 'When to use it',
    parameters: 'Parameters',
    return: 'What it returns',
    constraints: 'Limits and effects',
    examples: 'Examples',
  } satisfies Record<keyof ToolComponents, string>,
  notScored: 'This list has no score until its errors are fixed.',
  sentences: (first: string, second: string) => `${first} ${second}`,
  badSettings: (reason: string) => `forecall.config.json is not applied. ${reason}`,
  unreadable: 'The file cannot be read as UTF-8 or UTF-16 text.',
  tooLarge: 'The file is larger than a tool list can be.',
  snakeCase: (key: string, expected: string) => `MCP spells \`${key}\` as \`${expected}\`.`,
  wrongType: (path: string, expected: string, found: string) =>
    `${path}: expected ${expected}, found ${found}.`,
  rename: (key: string) => `Rename to ${key}`,
  renameAll: (count: number) => `Rename all ${count} snake_case keys`,

  fix: 'Fix',
  bad: 'Before',
  good: 'After',
  repetition: '«text»×3 stands for the text three times, with any § counting up.',

  pickOlder: 'Choose the older list, to compare this file with',
  baseline: 'baseline',
  browse: 'Browse…',
  changesIn: (file: string) => `Changes in ${file}`,
  unchanged: 'No changes.',
  partlyCompared: 'No changes in the fields that could be compared.',
  verdict: (impact: Impact, count: number) => `Verdict: ${impact}. ${counted(count, 'change')}.`,
  scoreMoved: (before: string, after: string) => `Score ${before} → ${after}.`,
  server: '(server)',
  unnamed: '(no name)',
  more: (count: number) => `… and ${count.toLocaleString('en')} more`,
};

const ja: typeof en = {
  score: (score) => `スコア ${score}/100`,
  average: (score) => `平均スコア ${score}/100`,
  tools: (count) => `ツール ${count.toLocaleString('ja')} 個`,
  findings: (count) => `指摘 ${count.toLocaleString('ja')} 件`,
  securityFindings: (count) => `セキュリティの指摘 ${count.toLocaleString('ja')} 件`,
  tokens: (count) => `約 ${count.toLocaleString('ja')} トークン`,
  components: {
    purpose: '目的',
    usageContext: '使い所',
    parameters: '引数',
    return: '戻り値',
    constraints: '制約',
    examples: '用例',
  },
  notScored: 'エラーを直すまで、この一覧は採点できません。',
  sentences: (first, second) => first + second,
  badSettings: (reason) => `forecall.config.json は適用されていません。${reason}`,
  unreadable: 'ファイルを UTF-8 または UTF-16 のテキストとして読み込めません。',
  tooLarge: 'ファイルがツール一覧の上限より大きいため、読み込めません。',
  snakeCase: (key, expected) => `MCP では \`${key}\` を \`${expected}\` と書きます。`,
  wrongType: (path, expected, found) => `${path}: 正しい型は ${expected}（実際: ${found}）。`,
  rename: (key) => `${key} に変更`,
  renameAll: (count) => `snake_case のキー ${count} 個をすべて変更`,

  fix: '直し方',
  bad: '修正前',
  good: '修正後',
  repetition: '«text»×3 は text の 3 回の繰り返しで、§ には連番が入ります。',

  pickOlder: 'このファイルと比べる、古いほうの一覧を選んでください',
  baseline: 'ベースライン',
  browse: '参照…',
  changesIn: (file) => `${file} の変更`,
  unchanged: '変更はありません。',
  partlyCompared: '比較できたフィールドに変更はありません。',
  verdict: (impact, count) => `判定: ${impact}。変更 ${count.toLocaleString('ja')} 件。`,
  scoreMoved: (before, after) => `スコア ${before} → ${after}。`,
  server: '（サーバー）',
  unnamed: '（名前なし）',
  more: (count) => `… ほか ${count.toLocaleString('ja')} 件`,
};

export const STRINGS: Record<Lang, typeof en> = { en, ja };
