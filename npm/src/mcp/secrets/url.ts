// What may be shown of a URL: its scheme, its host, the words of its path, and its query keys.
import { isIdentifierName, isSecretName, isSettingName, isWords } from './recognise.js';

/** Returns the replacement for a text that must not be shown. */
export type Hide = (text: string) => string;

export const SCHEME = /^(?:jdbc:)?[a-z][a-z\d+.-]*:\/\//i;
const HOST = /^(?:[\w.-]*|\[[\da-f:.]+\])(?::\d+)?$/i;
const BEFORE_A_KEY = /^(api[-_]?)?(key|token|secret|password)s?$/i;

/** Does not use `URL`, which misreads a password with `#` or `/`, and refuses many database URLs. */
export function showUrl(url: string, hide: Hide, { isPackage = false } = {}): string {
  const scheme = SCHEME.exec(url)?.[0] ?? '';
  const rest = url.slice(scheme.length);
  const end = userinfoEnd(rest);
  const userinfo = rest.slice(0, Math.max(end, 0));
  const [, host = '', path = '', query = ''] =
    /^([^/?#]*)([^?#]*)(.*)$/s.exec(rest.slice(end + 1)) ?? [];
  // If what precedes the `@` has a parameter, the `@` may be part of that parameter's value.
  if (!HOST.test(host) || /[?;&][\w ]+=/.test(userinfo)) return scheme + hide(rest);
  const shownPath = isPackage ? path : showPath(path, hide);
  const isRevision = isPackage && /^#[\w./-]+$/.test(query);
  return `${scheme}${end < 0 ? '' : `${hide(userinfo)}@`}${host}${shownPath}${isRevision ? query : showQuery(query, hide)}`;
}

/** The index of the `@` that ends the user and password, or -1. */
function userinfoEnd(rest: string): number {
  const [authority = ''] = rest.split(/[/?#]/, 1);
  const last = rest.lastIndexOf('@');
  // A repository's path may end in a revision: `git@host/repository@v1`.
  if (/^[^:@]*@[\w.-]+$/.test(authority)) return authority.indexOf('@');
  const isHost = /^[\w-]+(\.[\w-]+)+$|^localhost$|^$/.test(authority);
  return isHost || (HOST.test(authority) && rest[last - 1] === '/') ? -1 : last;
}

export function showPath(path: string, hide: Hide): string {
  const show = (segment: string, index: number, all: string[]) => {
    const isKey = BEFORE_A_KEY.test(all[index - 1] ?? '') && !/^(mcp|sse|)$/.test(segment);
    return !isKey && /^[\w.@~-]*$/.test(segment) && isWords(segment) ? segment : hide(segment);
  };
  return path.split('/').map(show).join('/');
}

/** Keeps the values that tell servers apart, such as `?project=a`. */
export function showQuery(query: string, hide: Hide): string {
  return query.replace(/(?<=[?#&])[^#&]+/g, (parameter) => {
    const [, key = '', value = ''] = /^([\w.-]+)=([^=].*)$/s.exec(parameter) ?? [];
    if (!key || !isWords(key)) return hide(parameter);
    const isPublic = isIdentifierName(key) || (isSettingName(key) && isWords(value));
    return isPublic && !isSecretName(key) && /^[\w.,/-]+$/.test(value)
      ? parameter
      : `${key}=${hide(value)}`;
  });
}
