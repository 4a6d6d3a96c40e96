import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { Failure } from '../../mcp/errors.js';
import { holdsSecret } from '../../mcp/secrets/recognise.js';
import { plainFile, readText } from './read.js';

/** How a client refers to a variable: as `${NAME}`; also as `$NAME`, or to a file; or not at all. */
export type Syntax = 'braces' | 'shell' | 'files' | 'none';

const BRACES = /\$\{[^{}]+\}/g;
export const REFERENCES: Record<Syntax, RegExp | undefined> = {
  braces: BRACES,
  files: BRACES,
  shell: /\$\{[^{}]+\}|\$[a-z_]\w*/gi,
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
  ) {
    this.env = new Map(Object.entries(env).map(([name, value]) => [keyOf(name), value]));
    this.builtIn = new Map([
      ['workspaceFolder', workspace],
      ['workspaceFolderBasename', basename(workspace)],
      ['extensionPath', workspace],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
    ]);
  }

  /** References to `kept` stay as they are, for the server to fill in, unless we have a value. */
  expand(text: string, kept: string[] = []): string {
    const pattern = REFERENCES[this.syntax];
    if (!pattern) return text;
    return text.replace(pattern, (written) => {
      const reference = written.replace(/^\$\{?|\}$/g, '');
      return kept.includes(reference) && !this.has(reference) ? written : this.valueOf(reference);
    });
  }

  has(name: string): boolean {
    return this.env.has(keyOf(name));
  }

  valueOf(reference: string): string {
    if (this.syntax === 'files' && reference.startsWith('file:')) {
      return this.contentOf(reference.slice('file:'.length));
    }
    const [variable = '', ...rest] = reference.split(':-');
    const name = variable.replace(/^env:/, '');
    const given = this.env.get(keyOf(name));
    const value =
      this.builtIn.get(variable) ?? (rest.length > 0 ? given || rest.join(':-') : given);
    // Starting with a blank instead would often give a shorter list, and no error.
    if (value === undefined) {
      throw new Failure({ code: 'unset_variable', server: this.server, variable });
    }
    if (holdsSecret(name, value)) this.secrets.push(value);
    return value;
  }

  /** Windsurf's way to keep a key out of its config. */
  private contentOf(path: string): string {
    const file = resolve(this.workspace, path.replace(/^~(?=[/\\])/, homedir));
    const content = readText(plainFile(file)).trim();
    this.secrets.push(content);
    return content;
  }
}
