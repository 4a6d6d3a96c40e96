// The guard's `--url-env` and `--header-env`, which keep a secret out of its arguments.
import type { TargetFlags } from './target.js';

export interface EnvFlags {
  urlEnv?: string;
  headerEnv?: string[];
}

/** Reads `Name: VARIABLE` or `Name: Scheme VARIABLE`. `scheme` ends with its space. */
export function parseHeaderEnv(text: string) {
  const [, name, scheme = '', variable] = /^([^:]+): *(\S+ )?(\S+)$/.exec(text) ?? [];
  return name && variable ? { name, scheme, variable } : undefined;
}

/** A header whose variable is not set is not sent. One that is malformed becomes an invalid header. */
export function withEnvFlags<Flags extends TargetFlags>(
  flags: Flags,
  { urlEnv, headerEnv = [] }: EnvFlags,
  env: NodeJS.ProcessEnv,
): Flags {
  const headers = headerEnv.map(parseHeaderEnv).flatMap((header) => {
    if (!header) return '';
    const value = env[header.variable];
    return value ? `${header.name}: ${header.scheme}${value}` : [];
  });
  const url = urlEnv === undefined ? flags.url : (env[urlEnv] ?? '');
  return { ...flags, url, header: [...(flags.header ?? []), ...headers] };
}
