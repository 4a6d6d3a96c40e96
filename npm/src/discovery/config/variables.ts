import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { Failure } from '../../mcp/errors.js';
import { holdsSecret } from '../../mcp/secrets/recognise.js';
import { plainFile, readText } from './read.js';

/**
 * How a client refers to a variable: as `${NAME}`; also as `$NAME`, or to a file; as opencode's
 * `{env:NAME}`; as Continue's `${{ secrets.NAME }}`; or not at all.
 */
export type Syntax = 'braces' | 'shell' | 'files' | 'opencode' | 'continue' | 'none';

const BRACES = /\$\{[^{}]+\}/g;
export const REFERENCES: Record<Syntax, RegExp | undefined> = {
  braces: BRACES,
  files: BRACES,
  shell: /\$\{[^{}]+\}|\$[a-z_]\w*/gi,
  opencode: /\{(?:env|file):[^{}]+\}/g,
  continue: /\$\{\{[^{}]+\}\}/g,
  none: undefined,
};

/** Windows ignores the case of a variable's name, but a copy of `process.env` does not. */
const keyOf = (name: string) => (process.platform === 'win32' ? name.toUpperCase() : name);

/** Fills in the `${...}` references of one server's entry. */
export class Variables {
  /** The secret values that have been filled in. */
  readonly secrets: string[] = [];
  private readonly builtIn: Map<string, string>;
  private readonly env: Map<string, string | undefined>;

  constructor(
    private readonly server: string,
    private readonly workspace: string,
    env: NodeJS.ProcessEnv,
    private readonly syntax: Syntax = 'braces',
    values: Record<string, string> = {},
  ) {
    this.env = new Map(Object.entries(env).map(([name, value]) => [keyOf(name), value]));
    this.builtIn = new Map([
      ['workspaceFolder', workspace],
      ['workspaceFolderBasename', basename(workspace)],
      ['workspacePath', workspace],
      ['extensionPath', workspace],
      ['CLAUDE_PLUGIN_ROOT', workspace],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
      ...Object.entries(values),
    ]);
  }

  /**
   * References to `kept` stay as they are, for the server to fill in, unless we have a value.
   * With `unset`, a variable that is not set has that value and is no error.
   */
  expand(text: string, kept: string[] = [], unset?: string): string {
    const pattern = REFERENCES[this.syntax];
    if (!pattern) return text;
    return text.replace(pattern, (written) => {
      const reference = written.replace(/^\$?\{*|\}+$/g, '').trim();
      return kept.includes(reference) && !this.has(reference)
        ? written
        : this.valueOf(reference, unset);
    });
  }

  has(name: string): boolean {
    return this.env.has(keyOf(name));
  }

  valueOf(reference: string, unset?: string): string {
    if (['files', 'opencode'].includes(this.syntax) && reference.startsWith('file:')) {
      return this.contentOf(reference.slice('file:'.length));
    }
    const [variable = '', ...rest] = reference.replace(/^secrets\./, '').split(':-');
    const name = variable.replace(/^env:/, '');
    const given = this.env.get(keyOf(name));
    const value =
      this.builtIn.get(variable) ?? (rest.length > 0 ? given || rest.join(':-') : (given ?? unset));
    // Starting with a blank instead would often give a shorter list, and no error.
    if (value === undefined) {
      throw new Failure({ code: 'unset_variable', server: this.server, variable });
    }
    if (value && (reference.startsWith('secrets.') || holdsSecret(name, value)))
      this.secrets.push(value);
    return value;
  }

  /** Windsurf's and opencode's way to keep a key out of a config. */
  private contentOf(path: string): string {
    const file = resolve(
      this.builtIn.get('configFolder') ?? this.workspace,
      path.replace(/^~(?=[/\\])/, homedir),
    );
    const content = readText(plainFile(file)).trim();
    this.secrets.push(content);
    return content;
  }
}
