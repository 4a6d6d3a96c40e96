// Finds the package or image that a command runs, and tells its name from its version.

/** How one family of runners names what it runs. */
interface Runner {
  /** Matches the program's file name. */
  program: RegExp;
  /** Words that come before the package, such as the `dlx` of `pnpm dlx`. One is required. */
  subcommand?: RegExp;
  /** Flags whose value is a package too. */
  packageFlag?: RegExp;
  /** Other flags whose value is the next word. */
  valueFlag: RegExp;
  /** Matches a package. Its groups are the name and the version. */
  spec: RegExp;
}

const NPM = {
  packageFlag: /^(-p|--package)$/,
  valueFlag: /^(-[cwC]|--(call|registry|cache|prefix|userconfig|loglevel|workspace|node-options))$/,
  spec: /^((?:npm:|jsr:)?(?:@[\w.*-]+\/)?[\w.*-]+)(?:@([^:/@]+))?$/,
};
const PYTHON = {
  packageFlag: /^(-w|--(from|spec|with))$/,
  valueFlag:
    /^(-[pifcPC]|--(python|directory|project|pip-args|find-links|env-file|exclude-newer|prerelease|(with-)?(requirements|editable)|constraints?|overrides?|[\w-]*(index|url|dir|package|strategy)))$/,
  // Extras choose optional dependencies of the same package.
  spec: /^([\w.*-]+)(?:\[[\w, .-]*\])? *(?:(?:@|===?|(?=[<>~!]))([^:/@]+))?$/,
};
/** Most of Docker's flags take a value, so the others are listed. */
const DOCKER_VALUE_FLAG =
  /^(?!-[ditPqD]+$|--(rm|init|interactive|tty|detach|privileged|read-only|quiet|publish-all|no-healthcheck|oom-kill-disable|sig-proxy|replace|debug|tls|tlsverify)$)(-\w|--[\w-]+)$/;

const RUNNERS: Runner[] = [
  { program: /^(npx|pnpx|bunx)$/, ...NPM },
  { program: /^(npm|pnpm|yarn|bun)$/, subcommand: /^(exec|dlx|x)$/, ...NPM },
  { program: /^(deno|dnx)$/, ...NPM, valueFlag: /^(run|-c|--(config|source))$/ },
  { program: /^uvx$/, ...PYTHON },
  { program: /^(uv|pipx)$/, subcommand: /^(tool|run)$/, ...PYTHON },
  {
    program: /^(docker|podman|nerdctl|finch)$/,
    subcommand: /^(container|run)$/,
    valueFlag: DOCKER_VALUE_FLAG,
    // A colon before a slash is a registry's port.
    spec: /^((?:[^/@]+\/)*[^/:@]+)(?:[:@]([^/]+))?$/,
  },
  { program: /^go$/, subcommand: /^run$/, valueFlag: /^-(tags|C)$/, spec: /^([^@]+)(?:@(.+))?$/ },
];
/** A repository may be named in a package's place, with a revision as its version. */
const REPOSITORY =
  /^((?:git\+\w+:\/\/(?:[^/@]*@)?|(?:github|gitlab|bitbucket):)[^@#]+?)(?:\.git)?(?:[@#](.+))?$/;

/** A command's words with the versions taken out, and those versions. */
export function splitVersion(command: string[]): { words: string[]; version?: string } {
  const words = [...command];
  const versions: string[] = [];
  for (const { index, prefix, spec } of packagesOf(command)) {
    const text = (command[index] ?? '').slice(prefix.length);
    const [, name, version] = REPOSITORY.exec(text) ?? spec.exec(text) ?? [];
    if (name !== undefined) words[index] = prefix + name;
    if (version !== undefined) versions.push(version);
  }
  return { words, version: versions.join(' ') || undefined };
}

/** The runner need not come first: `cmd /c`, `env` or `sudo` may start it. */
function* packagesOf(words: string[]): Generator<{ index: number; prefix: string; spec: RegExp }> {
  const programs = words.map((word) => word.replace(/^.*[/\\]|\.(exe|cmd)$/gi, '').toLowerCase());
  const start = programs.findIndex((name) => RUNNERS.some(({ program }) => program.test(name)));
  const runner = RUNNERS.find(({ program }) => program.test(programs[start] ?? ''));
  if (!runner) return;
  const { subcommand, packageFlag, valueFlag, spec } = runner;
  let isRunning = subcommand === undefined;
  for (let index = start + 1; index < words.length; index++) {
    const word = words[index] ?? '';
    const [flag = ''] = word.split('=');
    if (packageFlag?.test(word)) yield { index: ++index, prefix: '', spec };
    else if (packageFlag?.test(flag)) yield { index, prefix: `${flag}=`, spec };
    else if (valueFlag.test(word)) index++;
    else if (subcommand?.test(word)) isRunning = true;
    else if (!word.startsWith('-')) {
      if (isRunning) yield { index, prefix: '', spec };
      return;
    }
  }
}
