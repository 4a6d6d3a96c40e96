import { FILE_LIMIT, LINK_LIMIT, number, UNPACKED_LIMIT } from './figures.js';

const counted = (count: number, noun: string) =>
  `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const en = {
  number,
  close: 'Close',
  report: 'Report',
  working: 'Reading…',
  hiddenText: 'Invisible in the original',
  showPlace: 'Show in the editor',
  failed: (cause: string) => `The linter could not run (${cause}). Your text is untouched.`,
  cut: (count: number) => ` … and ${counted(count, 'more character')}`,
  more: (next: number, left: number) =>
    next === left ? `Show ${number(left)} more` : `Show ${next} of ${number(left)} more`,
  goTo: (line: number, column: number) => `Go to line ${line}, column ${column}`,
  download: (format: string) => `Download the report as ${format}`,
  wrongType: (expected: string, found: string) => `expected ${expected}, found ${found}`,
  tally: (level: string, count: number) => `${number(count)} ${level.toLowerCase()}`,
  levels: {
    critical: 'Critical',
    major: 'Major',
    minor: 'Minor',
    hostile: 'Hostile',
    annotation: 'Annotation',
    breaking: 'Breaking',
    unknown: 'Unknown',
    wording: 'Wording',
    compatible: 'Compatible',
    none: 'Unchanged',
  },
  header: {
    views: { lint: 'Lint', compare: 'Compare', rules: 'Rules' },
    promise: 'Runs in this tab. Nothing is uploaded.',
    themes: { light: 'Use the light theme', dark: 'Use the dark theme' },
  },
  editor: {
    open: 'Open file',
    format: 'Format',
    clear: 'Clear',
    orDrop: 'or drop a JSON file',
    back: 'Back to the report',
    errors: {
      tooLarge: `The file is larger than the limit of ${FILE_LIMIT}.`,
      badEncoding:
        'The file is not valid UTF-8, or UTF-16 with a byte order mark. Save it again as UTF-8.',
      unreadable: 'The file cannot be read. It may be a folder, or have been moved.',
    },
    /** CodeMirror's own words, which are English already. */
    phrases: {} as Record<string, string>,
  },
  welcome: {
    headline: 'What do your\u00a0tools tell a model?',
    lead: 'Forecall checks an MCP server’s tool list: whether a model will understand it, whether clients will load it, and whether it is poisoned. The list never leaves this page, so unpublished tools are safe here.',
    dumpTitle: 'Get a list from your server',
    dump: 'In a clone of Forecall’s repository, `dump` saves the tools of a command or a URL.',
    registry:
      'Install it from the repository. On the npm registry, the name `forecall` belongs to an older tool.',
  },
  examples: {
    title: 'Try an example',
    good: { name: 'Good', about: 'Says what, when, and what comes back' },
    poor: { name: 'Poor', about: 'Vague, and refused by some clients' },
    poisoned: { name: 'Poisoned', about: 'Hides orders for the model' },
    rugPull: { name: 'Rug pull', about: 'Turns hostile after it was approved' },
  },
  lint: {
    input: 'Tool list',
    prompt: 'Paste the result of `tools/list`',
    refused: 'This list cannot be read yet',
    status: (count: number) => counted(count, 'finding'),
    security: 'Security',
    findings: 'Findings',
    noFindings: 'Nothing to report on quality or compatibility.',
    fixFirst: 'Fix first',
    fixFirstNote: 'The most that each could add to the average',
    caveat: (version: number) =>
      `Scoring rules v${version}. A static check reads text: it does not predict what a model will do, or prove a server safe. Token counts are estimates.`,
  },
  summary: {
    understand: 'Will a model understand it?',
    load: 'Will clients load it?',
    trick: 'Is it trying to trick the model?',
    size: (tools: number, tokens: number) =>
      `${counted(tools, 'tool')} · about ${counted(tokens, 'token')}`,
    spread: 'How the tools’ scores are spread, from 0 to 100',
    average: 'average',
    loads: (total: number) =>
      total === 1 ? 'The official SDKs load it' : `All ${total} targets load it`,
    troubled: (count: number, total: number) =>
      `Trouble on ${count} of ${counted(total, 'target')}`,
    noSign: 'No sign of it',
    suspect: (count: number) => counted(count, 'security finding'),
  },
  table: {
    title: 'Tools',
    filter: 'Filter by name or rule',
    noMatch: 'No tool matches.',
    facts: (words: number, params: number) =>
      `${counted(words, 'word')} · ${counted(params, 'parameter')}`,
    columns: {
      name: 'Name',
      score: 'Score',
      purpose: 'Purpose',
      usageContext: 'Usage',
      parameters: 'Params',
      return: 'Return',
      constraints: 'Limits',
      examples: 'Examples',
      tokens: 'Tokens',
      issues: 'Findings',
    },
    hints: {
      name: 'Sort by name',
      score: 'The sum of the six components, out of 100',
      purpose: 'Does it say what the tool does?',
      usageContext: 'Does it say when to use the tool?',
      parameters: 'Are the parameters typed and explained?',
      return: 'Does it say what comes back?',
      constraints: 'Does it state limits, effects and failures?',
      examples: 'Does it give concrete values?',
      tokens: 'An estimate of what the definition costs in every request',
      issues: 'How many findings the tool has',
    },
  },
  clients: {
    title: 'Clients',
    choose: 'Tick the targets that matter to you',
    columns: ['Target', 'The list', 'Tools rejected', 'Tools altered'],
    loads: 'Loads',
    listFails: 'Is refused',
    requestFails: 'Fails every request',
    unchecked: 'Not checked',
  },
  compare: {
    question: 'Is it still what you approved?',
    lead: 'Give Forecall two versions of a tool list. It shows every change, word by word, and tells a rewording from a breaking change or an attack.',
    baselineTitle: 'Compare with a baseline',
    baseline:
      '`forecall baseline` pins a server’s tools in a file. Open that file as Before, and a fresh `forecall dump` as After.',
    inputs: { old: 'Before', new: 'After' },
    prompts: { old: 'Paste the older list or a baseline', new: 'Paste the newer list' },
    refused: { old: 'The older list cannot be read yet', new: 'The newer list cannot be read yet' },
    verdict: 'Verdict, by the worst change',
    title: 'Changes',
    changes: (count: number) => counted(count, 'change'),
    score: 'Average score',
    server: '(server)',
    unnamed: '(no name)',
    unfold: 'Show the unchanged text',
    partlyCompared: {
      word: 'Partly compared',
      meaning: 'No changes in the fields that could be compared.',
    },
    meanings: {
      hostile: 'A change brings a serious security finding.',
      annotation: 'A tool’s hints about its own behaviour changed.',
      breaking: 'Calls that worked before may now fail.',
      unknown: 'A change could not be classified. Read it yourself.',
      wording: 'The model now reads different words.',
      compatible: 'Calls that worked before still work.',
      none: 'The two lists define the same tools.',
    },
  },
  rules: {
    lead: 'Everything that Forecall reports. Each rule has a page with its reason, its fix and two examples.',
    read: 'Read about this rule',
    categories: {
      quality: 'Quality',
      spec: 'Specification',
      compat: 'Client compatibility',
      security: 'Security',
      cross_server: 'Across servers',
      drift: 'Changes',
      eval: 'Test cases',
    },
    why: 'Why it matters',
    fix: 'How to fix it',
    bad: 'Before',
    good: 'After',
    repetition: '«text»×3 stands for the text three times, with any § counting up.',
  },
  link: {
    copy: 'Copy link',
    label: 'Link',
    outcomes: {
      copied: 'Link copied',
      notCopied: 'Copy this link',
      tooLong: 'Too long for a link',
    },
    warning:
      'Whoever has this link can read your whole input. It is packed into the part after the #, which browsers send to no server.',
    local:
      'This copy of the page is on your own machine. Someone else can add the part from the # to the address of theirs.',
    tooLong: `A link holds at most ${LINK_LIMIT} characters, which unpack to at most ${UNPACKED_LIMIT}. Send the file itself, or download the report.`,
    errors: {
      damaged:
        'This link is damaged, or was cut short on its way. Ask for it again, or for the file.',
      newer: 'This link was made by a newer Forecall. Open it in the latest version.',
      tooLarge: `This link unpacks to more than ${UNPACKED_LIMIT}, so it was not opened.`,
    },
  },
};
