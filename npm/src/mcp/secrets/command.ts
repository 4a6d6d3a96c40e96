// What may be shown of a command: its program, what a runner runs, the names of flags and
// variables, existing paths, and URLs without credentials. Any other word may be a secret.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { join, split } from 'shlex';
import { isSecretName, isWords } from './recognise.js';
import { type Runner, runnerNamed } from './runners.js';
import { type Hide, SCHEME, showUrl } from './url.js';

/** A name on npm or PyPI, an image or a module, with any extras, version or digest. */
const PACKAGE =
  /^((npm|jsr|github):)?@?[\w.][\w./-]*(:\d+\/[\w./-]+)?(\[[\w,-]+\])?((@|[=~<>!]=|[<>#])[\w.^~*+<>=,!-]+|(:[\w.-]+)*(@sha256:[\da-f]+)?)$/;
const SCOPED_PACKAGE = /^@[a-z\d][a-z\d._-]*\/[a-z\d][a-z\d._-]*(@[\w.^~-]+)?$/;
const SCRIPT_FILE = /^[\w./\\:@~ -]+\.([cm]?[jt]sx?|py|rb|php|pl|jar|dll|sh|ps1)$/;
/** A name, or a path in which only folders have spaces. */
const PROGRAM = /^(([a-z]:)?[/\\](?!.* -)[^=:]*[/\\]|[a-z]:)?[^\s=:]+$/i;
/** A longer word after one dash may be a letter and its value, as in `-pPASSWORD`. */
const FLAG = /^(--[a-z][\w.-]*|--?|-[a-z\d]|-[a-z]{2,3}|-classpath|-command|-file)$/i;
const ASSIGNMENT = /^(--[a-z][\w.-]*|-D[\w.-]+|-[a-z-]+|[A-Z][A-Z\d_]*)=([^=].*)$/s;
const OPERATOR = /^(&&|\|\||[;|&])$/;

export interface ShowOptions {
  /** Where relative paths start. */
  directory: string;
  hide: Hide;
  /** Whether to show a word that would otherwise be hidden. */
  keep?: (word: string, previous?: string) => boolean;
}

/** The words with possible secrets hidden, one for one. */
export function showCommand(words: string[], options: ShowOptions): string[] {
  const masker = new CommandMasker(options);
  return words.map((word, index) =>
    options.keep?.(word, words[index - 1]) ? masker.skip(word) : masker.show(word),
  );
}

/** The same for a shell command line in one string. */
export function showScript(script: string, options: ShowOptions): string {
  let words: string[];
  try {
    words = split(script);
  } catch {
    return options.hide(script);
  }
  let masker = new CommandMasker(options);
  const shown = words.map((word) => {
    const [, body = '', end = ''] = OPERATOR.test(word)
      ? ['', '', word]
      : (/^(.*?)(;?)$/s.exec(word) ?? []);
    const text = body && masker.show(body);
    if (end) masker = new CommandMasker(options);
    return text + end;
  });
  return shown.every((word, index) => word === words[index]) ? script : joinWords(shown);
}

export function joinWords(words: string[]): string {
  return words.map((word) => (/^$|[\s"'\\]/.test(word) ? join([word]) : word)).join(' ');
}

/** Hides possible secrets in a command, word by word. What a word is depends on those before it. */
class CommandMasker {
  /** What the next operand is. If unset, it is an argument of the server. */
  private expected?: Runner['runs'] = 'program';
  /** The runner whose own flags are being read. */
  private runner?: Runner;
  /** The word before, if it was a flag. */
  private flag = '';

  constructor(private readonly options: ShowOptions) {}

  /** Passes over a flag's value, or an assignment. */
  skip(word: string): string {
    this.flag = '';
    return word;
  }

  show(word: string): string {
    const { flag, runner, options } = this;
    this.flag = '';
    if (isSecretName(flag) && !word.startsWith('--')) return options.hide(word);

    const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
    const isAssignment = name !== undefined && isWords(name.replace(/^-D/, ''));
    const takesValue = [runner?.valued, runner?.packageFlags, runner?.scriptFlags].some(
      (flags) => flag !== '' && flag !== '--' && flags?.test(flag),
    );
    if (isAssignment && !runner?.scriptFlags?.test(flag))
      return `${name}=${this.valueOf(name, value)}`;
    if (takesValue && !word.startsWith('-')) return this.valueOf(flag, word);
    if (!word.startsWith('-')) return this.operand(word);
    if (FLAG.test(word) && isWords(word)) {
      this.flag = word;
      return word;
    }
    return options.hide(word);
  }

  private valueOf(name: string, value: string): string {
    const { runner, options } = this;
    if (isSecretName(name)) return options.hide(value);
    if (runner?.scriptFlags?.test(name)) {
      this.expected = undefined;
      return showScript(value, options);
    }
    if (runner?.packageFlags?.test(name)) {
      // A module takes the place of the operand.
      if (/^(-m|--module|--bin|--project)$/.test(name)) this.start(value);
      return this.package(value);
    }
    const isVariableName = /^(-e|--env)$/.test(name) && /^[A-Z]+(_[A-Z\d]+)+$/.test(value);
    return isVariableName ? value : this.argument(value);
  }

  private operand(word: string): string {
    const { expected, runner } = this;
    if (runner?.subcommands?.test(word)) return word;
    this.start(word);
    if (expected === 'package') return this.package(word);
    if (expected === 'file' && SCRIPT_FILE.test(word) && !SCHEME.test(word)) return word;
    if (expected === 'program' && !this.exists(word)) {
      if (PROGRAM.test(word)) return word;
      if (/^[\w./-]+\s+\S/.test(word)) return showScript(word, this.options);
    }
    // A known runner may follow an unknown wrapper, as in `op run -- npx server`.
    return this.runner && /^[a-z\d.]+$/.test(word) ? word : this.argument(word);
  }

  /** Reads the words that follow as arguments of `program`. */
  private start(program: string): void {
    this.runner = SCHEME.test(program) ? undefined : runnerNamed(program);
    this.expected = this.runner?.runs;
  }

  private package(word: string): string {
    const [, name = '', url = word] = /^([\w.[\],-]+ ?@ ?)(.+:\/\/.+)$/.exec(word) ?? [];
    if (SCHEME.test(url))
      return name + showUrl(url, this.options.hide, { isPackage: /^git\b/.test(url) });
    return PACKAGE.test(word) || SCRIPT_FILE.test(word) ? word : this.argument(word);
  }

  private argument(word: string): string {
    if (SCHEME.test(word)) return showUrl(word, this.options.hide);
    if (word === '' || SCOPED_PACKAGE.test(word) || this.exists(word)) return word;
    // A proxy is given its server's command in one argument.
    const [first = '', second] = word.split(' ', 2);
    const isScript = second !== undefined && /^[a-z\d]+$/.test(first) && runnerNamed(first);
    return isScript ? showScript(word, this.options) : this.options.hide(word);
  }

  private exists(path: string): boolean {
    // Windows would connect to the host of `\\host\share`.
    return !/^[/\\]{2}/.test(path) && existsSync(resolve(this.options.directory, path));
  }
}
