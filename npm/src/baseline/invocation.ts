// Reads a command as a program, its arguments and its version.
import { split } from 'shlex';
import { type Runner, runnerNamed } from '../mcp/secrets/runners.js';

/** A runner and its subcommands that fetch a package by name, and how that name is written. */
const REGISTRIES = [
  {
    name: 'npm',
    runners: /^(npx|pnpx|bunx|(npm|pnpm|yarn|bun) (exec|dlx|x))$/,
    normalize: (name: string) => name,
  },
  {
    name: 'pypi',
    runners: /^(uvx|uv tool run|pipx run)$/,
    normalize: (name: string) => name.toLowerCase().replace(/[_.]/g, '-'),
  },
  {
    name: 'image',
    runners: /^(docker|podman|nerdctl|finch)( container)? run$/,
    normalize: (name: string) => name.replace(/^(docker\.io\/)?(library\/)?/, ''),
  },
];

// In each of these, the groups are the name and the version.
/** `pkg@1`, `@scope/pkg@latest`, `pkg==1`, `pkg[extra]>=1`, `npm:pkg@1`, `host/module@v1`. */
const PACKAGE =
  /^((?:npm:|jsr:)?@?[\w*][\w*./-]*)(?:\[[\w, .-]*\])? *(?:(?:@|={1,3}|(?=[<>~!]))([^:/@]+))?$/;
/** A colon before a slash is a registry's port. */
const IMAGE = /^((?:[^/@]+\/)*[^/:@]+)(?:[:@]([^/]+))?$/;
const REPOSITORY = /^((?:git\+\w+:\/\/|github:|gitlab:|bitbucket:)[^@#]+?)(?:\.git)?(?:[@#](.+))?$/;

export interface Word {
  text: string;
  /** Set if the word is the name of a package. */
  registry?: string;
}

export interface Invocation {
  /** Without versions. A runner that fetches, and its options, are reduced to its registry's name. */
  words: Word[];
  version?: string;
}

export function readInvocation(command: string[]): Invocation {
  const rest = command.flatMap(expandScript);
  const words: Word[] = [];
  const versions: string[] = [];
  let at = 0;
  while (at < rest.length) {
    const runner = runnerNamed(rest[at] ?? '');
    const run = runner?.runs === 'package' ? readRun(rest, at, runner) : undefined;
    words.push(...(run?.words ?? [{ text: rest[at] ?? '' }]));
    versions.push(...(run?.versions ?? []));
    at = run?.end ?? at + 1;
  }
  return { words, version: versions.join(' ') || undefined };
}

/** The words of a command line, or nothing if a quote is left open. */
export function shellWords(line: string): string[] | undefined {
  try {
    return split(line);
  } catch {
    return undefined;
  }
}

/** A shell or a proxy is given a command line in one argument. */
function expandScript(word: string): string[] {
  // In a path with spaces on Windows, a backslash is no escape.
  const words = word.includes(' ') && !word.includes('\\') ? shellWords(word) : undefined;
  return words?.some((inner) => runnerNamed(inner)?.runs === 'package') ? words : [word];
}

/** Reads from the runner at `start` to its first operand. */
function readRun(all: string[], start: number, runner: Runner) {
  const program = (all[start] ?? '').replace(/^.*[/\\]|\.(exe|cmd)$/gi, '').toLowerCase();
  const phrase = [program];
  const parts: { text: string; role?: 'package' | 'dependency' }[] = [{ text: program }];
  let end = start + 1;
  while (end < all.length) {
    const word = all[end++] ?? '';
    if (runner.subcommands?.test(word)) {
      phrase.push(word);
      parts.push({ text: word });
    } else if (!word.startsWith('-')) {
      parts.push({ text: word, role: 'package' });
      break;
    } else {
      const [, flag = word, inline] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
      const namesPackage = runner.packageFlags?.test(flag);
      const takesNext = flag !== '--' && (namesPackage || runner.valued?.test(flag));
      const value = inline ?? (takesNext ? all[end++] : undefined);
      const role = /^(-w|--with)$/.test(flag) && /^uv/.test(program) ? 'dependency' : 'package';
      parts.push({ text: flag });
      if (value !== undefined) parts.push({ text: value, role: namesPackage ? role : undefined });
    }
  }

  const registry = REGISTRIES.find(({ runners }) => runners.test(phrase.join(' ')));
  const syntax = registry?.name === 'image' ? IMAGE : PACKAGE;
  const read = parts.map(({ text, role }) => ({ text, role, ...(role && readSpec(text, syntax)) }));
  const versions = read.flatMap(({ version }) => version ?? []);
  if (!registry)
    return { words: read.map(({ name, text }) => ({ text: name ?? text })), versions, end };

  // `--from pkg pkg` is `pkg`.
  const packages = new Map<string, Word>();
  for (const { name, text } of read.filter(({ role }) => role === 'package')) {
    const word =
      name === undefined ? { text } : { text: registry.normalize(name), registry: registry.name };
    packages.set(word.text, word);
  }
  return { words: [{ text: `${registry.name}:` }, ...packages.values()], versions, end };
}

function readSpec(text: string, syntax: RegExp): { name?: string; version?: string } {
  // `pkg @ git+https://user@host/repository` is known by its repository.
  const address = text.replace(/^(?:[\w.[\],-]+ ?@ ?)?(git\+\w+:\/\/)(?:[^/@]*@)?/, '$1');
  const [, name, version] = REPOSITORY.exec(address) ?? syntax.exec(text) ?? [];
  // A runner may be given a script, as in `npx server.js`.
  return /\.([cm]?[jt]s|py)$/.test(text) && !text.startsWith('@') ? {} : { name, version };
}
