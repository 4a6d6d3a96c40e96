// The secrets of the sign-ins that this process has used. A target does not hold them: they are
// read, and renewed, while a connection is open.
const tokens = new Set<string>();

export function rememberTokens(...values: (string | undefined)[]): void {
  for (const value of values) if (value) tokens.add(value);
}

export function knownTokens(): string[] {
  return [...tokens];
}
