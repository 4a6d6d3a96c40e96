// The secrets that a server is given, in its arguments, variables, URL or headers.
import type { StdioTarget, Target, UrlTarget } from '../types.js';
import { showCommand } from './command.js';
import { PUBLIC_HEADER, withParts } from './locate.js';
import { holdsSecret, isIdentifierName, isSettingName, isTokenLike, isWords } from './recognise.js';
import { SCHEME } from './url.js';

/** In `scheme://user:password@host`, and in Go's `user:password@tcp(host)`. */
const PASSWORDS = [
  /\/\/[^\s:/]*:(\S+)@/g,
  /\/\/[^\s:/]*:([^\s@]+)@/g,
  /^[\w.-]+:(?!\/\/)(.+)@(?:\w*\(|\/|[\w.-]+:\d)/g,
];
/** `name=value`, `name: value` or `--name value`. The value may hold further pairs. */
const PAIR = /(?<![\w.-])(?:([\w.-]+)["']? ?[=:] ?|(--[\w-]+) )(?=["'{]?([^"';&}]{1,4096}))/g;
const SEPARATORS = /[\s"'=?&#,;:@{}[\]]+/;
const HEX = /^[\da-f-]+$/i;

type LooksSecret = (text: string) => boolean;

const looksLikeKey: LooksSecret = (text) =>
  !isWords(text) && (isTokenLike(text) || (/\d/.test(text) && /^[^/\\]*[a-z][^/\\]*$/i.test(text)));
/**
 * The stricter test, for variables. The guard cannot tell its entry's variables from the machine's,
 * where a random hex value is a commit, container or session id. `check` must hide the same values.
 */
const looksLikeIssuedToken: LooksSecret = (text) =>
  !isWords(text) && isTokenLike(text) && !HEX.test(text);

/** `inherited` holds the variables that a command gets in addition to its own `env`. */
export function givenSecrets(target: Target, inherited: NodeJS.ProcessEnv): string[] {
  const own = target.kind === 'url' ? inRequest(target) : inCommand(target);
  const inInherited = Object.entries(inherited).flatMap(([name, value = '']) =>
    secretsIn(name, value, SCHEME.test(value) ? looksLikeIssuedToken : () => false),
  );
  return [...new Set([...(target.secrets ?? []).flatMap(withParts), ...own, ...inInherited])];
}

/** The parts of a command's arguments that are never shown. */
export function hiddenArguments({ command, args, cwd = '.' }: StdioTarget): string[] {
  const hidden: string[] = [];
  const hide = (text: string) => {
    hidden.push(text);
    return '';
  };
  showCommand([command, ...args], { directory: cwd, hide });
  return hidden;
}

function inCommand(target: StdioTarget): string[] {
  const hidden = hiddenArguments(target);
  const inArguments = target.args.flatMap((word, index, words) => {
    const flag = /^-[\w-]+$/.exec(words[index - 1] ?? '')?.[0] ?? '';
    const [, name = flag, value = word] = /^(-[\w.-]+|[A-Z][A-Z\d_]*)=(.+)/s.exec(word) ?? [];
    return secretsIn(name, value, looksLikeKey);
  });
  const inVariables = Object.entries(target.env ?? {}).flatMap(([name, value]) =>
    secretsIn(name, value, looksLikeIssuedToken),
  );
  // A package or a path is shown, however secret it looks.
  const isHidden = (secret: string) => hidden.some((text) => text.includes(secret));
  return [...inArguments.filter(isHidden), ...inVariables];
}

function inRequest({ url, headers = {} }: UrlTarget): string[] {
  const { href, searchParams } = new URL(url);
  const isPublic = (name: string) =>
    PUBLIC_HEADER.test(name) || isSettingName(name) || isIdentifierName(name);
  return [
    ...secretsIn('', href.replace(/\?.*/s, ''), looksLikeKey),
    ...[...searchParams].flatMap(([name, value]) => secretsIn(name, value, looksLikeKey)),
    ...Object.entries(headers).flatMap(([name, value]) =>
      isPublic(name) && !holdsSecret(name, value) ? [] : withParts(value),
    ),
  ];
}

/** The value itself, or the credentials in it if it is a URL, a connection string or JSON. */
function secretsIn(name: string, value: string, looksSecret: LooksSecret): string[] {
  const text = value.replaceAll('\\"', '"');
  const passwords = PASSWORDS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(([, password = '']) => password),
  );
  if (holdsSecret(name, value)) return [...withParts(value), ...passwords];

  const named = [...text.matchAll(PAIR)].flatMap(([, key, flag = '', rest = '']) => {
    const [first = ''] = rest.split(' ', 1);
    // A space may separate two pairs, or two words of one passphrase.
    const found = flag || / \S+=/.test(rest) ? first : rest.trim();
    // In a connection string, `PWD` is a password and not the working directory.
    return holdsSecret((key ?? flag).replace(/^PWD$/, 'pwd'), found) ? withParts(found) : [];
  });
  const isPublic = isIdentifierName(name) || isSettingName(name);
  const pieces = isPublic ? [] : piecesOf(text).filter(looksSecret);
  return [...passwords, ...named, ...pieces];
}

/** Splits a value at separators. For a URL, only the user name and what follows the host. */
function piecesOf(text: string): string[] {
  if (!SCHEME.test(text)) return text.split(SEPARATORS);
  const rest = text
    .replace(SCHEME, '')
    .replace(/^([^/]*@)?[^/?]*/, (_, user = '') => (user.includes(':') ? '' : user));
  return rest.split('/').flatMap((segment) => segment.split(SEPARATORS));
}
