// What looks like a secret. These are guesses, and they lean towards hiding.

const SECRET_WORD =
  /(token|secret|passw(or)?d|passphrase|credentials?|(api|access|private|secret|license)key)$|^(key|pass|pwd|pat|auth|authorization|bearer|jwt|cookie|sig|signature|creds)$/;
/** `TOKEN_FILE` and `--auth-mode` are about a secret, and are not one. */
const ABOUT_A_SECRET =
  /^(file|path|dir|sock|url|uri|endpoint|host|port|type|mode|method|name|env|limit|count|enabled|header|scheme|provider)$/;
/** The end of a name whose value is a secret whatever it looks like, its words joined by spaces. */
const SURELY_SECRET =
  /(token|secret|passw(or)?d|passphrase|apikey|\b(pass|pwd|pat|authorization|bearer|jwt|cookie)|(?<!(sort|partition|primary|project|space|cache|public) )\bkey)( (prod|production|staging|dev|test|ro|rw|value|old|new))?$/;
/** The last word of a name whose value may look random, but only tells one server from another. */
const IDENTIFIER = /^(id|ref|project|workspace|tenant|org|team|account|commit|rev|version)$/;
/** The last word of a name whose value is a setting. */
const SETTING =
  /^(flow|grant|mode|type|method|provider|scheme|scopes?|region|env|environment|locale|lang|language|format|level|transport|version|features?|tools?|toolsets?|only|readonly|profile|server|services?|subdirectory|egg)$/;

/** As in `GitHub`, `AWS`, `1password`, `k8s`, `v1beta2` and `2026`. */
const WORD =
  /^(\d?([A-Z]?[a-z]+([A-Z][a-z]{2,}){0,3}|[A-Z]+)(\d{1,2}([a-z]+\d?)?)?|\d{0,5}|20\d{6})$/;
const MAX_WORD_LENGTH = 20;

const ISSUED =
  /^(sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf|ntn|tok|token|secret)[-_][\w-]{6,}$/i;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
const FILE_NAME = /\.[a-z]{1,5}$/;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}

/** Whether a flag, variable or query key of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  if (name === 'PWD' || words[0] === 'no' || ABOUT_A_SECRET.test(words.at(-1) ?? '')) return false;
  return words.some((word) => SECRET_WORD.test(word));
}

/** Under a name that only mentions a secret, such as `AUTH_FLOW`, a value of plain words is a setting. */
export function holdsSecret(name: string, value: string): boolean {
  if (!isSecretName(name) || isSettingName(name)) return false;
  return SURELY_SECRET.test(wordsOf(name).join(' ')) || !isWords(value) || /^\w+:\w+$/.test(value);
}

export function isIdentifierName(name: string): boolean {
  return IDENTIFIER.test(wordsOf(name).at(-1) ?? '');
}

export function isSettingName(name: string): boolean {
  return SETTING.test(wordsOf(name).at(-1) ?? '');
}

/** Whether a text is made of words and small numbers, as names and settings are. */
export function isWords(text: string): boolean {
  const isWord = (word: string) => word.length <= MAX_WORD_LENGTH && WORD.test(word);
  return (
    !/^(sk|pk|rk|gh[pousr]|glpat|xox[a-z])[-_]/.test(text) &&
    text.split(/[\s_.,:/@~-]/).every(isWord)
  );
}

/** Whether a value looks like a key, whatever its name. Paths and package names do not. */
export function isTokenLike(value: string): boolean {
  if (!/^\w[\w.~+=%:-]*$/.test(value) || FILE_NAME.test(value)) return false;
  if (ISSUED.test(value) && /[\dA-Z]/.test(value)) return true;
  if (/\d/.test(value) && value.length >= 10 && isSecretName(value)) return true;
  if (UUID.test(value) || /[A-Z]{16}/.test(value)) return true;
  if ((value.match(/[a-z\d]{12,}/gi) ?? []).some(isRandom)) return true;
  // A key may be cut into short runs by `-` and `_`.
  const switches = piecesOf(value) - (value.match(/[a-z\d]+/gi)?.length ?? 0);
  return value.length >= 12 && switches >= Math.max(5, value.length / 5);
}

function piecesOf(text: string): number {
  return text.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g)?.length ?? 0;
}

/** Words and version numbers seldom switch between digits, capitals and small letters. */
function isRandom(run: string): boolean {
  const digits = run.match(/\d/g)?.length ?? 0;
  return (
    run.length >= 24 || (digits >= 3 && digits < run.length) || piecesOf(run) > run.length / 3.5
  );
}
