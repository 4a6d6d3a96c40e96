import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { Failure } from '../errors.js';
import { isSecretName } from '../secrets/recognise.js';

const REFERENCE = /\$\{([^{}]+)\}/g;

/** Fills in the `${...}` references of one server's entry. */
export class Variables {
  /** The secret values that have been filled in. */
  readonly secrets: string[] = [];
  private readonly builtIn: Map<string, string>;

  constructor(
    private readonly server: string,
    workspace: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.builtIn = new Map([
      ['workspaceFolder', workspace],
      ['workspaceFolderBasename', basename(workspace)],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
    ]);
  }

  expand(text: string): string {
    return text.replace(REFERENCE, (_, reference: string) => this.valueOf(reference));
  }

  private valueOf(reference: string): string {
    const [variable = '', ...rest] = reference.split(':-');
    const name = variable.replace(/^env:/, '');
    const given = Object.hasOwn(this.env, name) ? this.env[name] : undefined;
    const value =
      this.builtIn.get(variable) ?? (rest.length > 0 ? given || rest.join(':-') : given);
    // Starting with a blank instead would often give a shorter list, and no error.
    if (value === undefined) {
      throw new Failure({ code: 'unset_variable', server: this.server, variable });
    }
    if (isSecretName(name)) this.secrets.push(value);
    return value;
  }
}
