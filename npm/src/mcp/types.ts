/** `legacy` opens with the `initialize` handshake; `modern` is 2026-07-28, which has none. */
export type Era = 'legacy' | 'modern';

/** A server, and all that is needed to reach it. It holds secrets: show `describeTarget` instead. */
export type Target = StdioTarget | UrlTarget;

interface Configured {
  /** The server's name in the config that it came from. */
  name?: string;
  /** The secret values that were substituted for the config's variables, in any field. */
  secrets?: string[];
}

export interface StdioTarget extends Configured {
  kind: 'stdio';
  command: string;
  args: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** The environment that the server's client passes on to it, besides `env`. */
  inherited?: Record<string, string | undefined>;
}

export interface UrlTarget extends Configured {
  kind: 'url';
  url: string;
  headers?: Record<string, string>;
  /** The server is known to speak HTTP+SSE, so Streamable HTTP is not tried. */
  sse?: boolean;
}

/** A saved list, used instead of a server. The path `-` is stdin. */
export interface FileTarget {
  kind: 'file';
  path: string;
}
