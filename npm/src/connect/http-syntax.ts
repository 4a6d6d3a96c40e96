// `fetch` makes the same checks, but its messages repeat the value, which may be a secret.
import { Failure } from './errors.js';

/** Whether an argument is meant as a URL rather than a file. `C://x` is a Windows path. */
export function isUrl(text: string): boolean {
  return /^\s*[a-z][a-z\d+.-]+:\/\//i.test(text);
}

export function checkUrl(text: string): string {
  if (!/^\s*https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new Failure({ code: 'invalid_url' });
  }
  return text.trim();
}

/** The headers with lower-case names and trimmed values. */
export function checkHeaders(headers: Record<string, string>): Record<string, string> {
  try {
    return Object.fromEntries(new Headers(headers));
  } catch {
    throw new Failure({ code: 'invalid_header' });
  }
}
