// Programs that run a package, an image, a script or another program, and how each names it.

export interface Runner {
  names: RegExp;
  /** Words that come before what is run. */
  subcommands?: RegExp;
  /** Flags that take the next word as their value. */
  valued?: RegExp;
  /** Flags whose value is a package or a module. */
  packageFlags?: RegExp;
  /** Flags whose value is a command line. */
  scriptFlags?: RegExp;
  /** What the first operand is. */
  runs: 'package' | 'file' | 'program';
}

const RUNNERS: Runner[] = [
  {
    names: /^(npx|pnpx|bunx|npm|pnpm|yarn|bun)$/,
    subcommands: /^(exec|x|dlx|run|run-script|workspace)$/,
    valued: /^(-C|--(registry|cache|prefix|userconfig|loglevel|node-options|cwd|dir|shell))$/,
    packageFlags: /^(-[pwF]|--(package|workspace|filter))$/,
    scriptFlags: /^(-c|--call)$/,
    runs: 'package',
  },
  {
    names: /^(uvx?|pipx|poetry|pipenv|pdm|hatch|pixi|conda|mamba|micromamba)$/,
    subcommands: /^(tool|run)$/,
    valued:
      /^(-[pifcCP]|--(python(-\w+)?|directory|project|(default-|extra-)?index(-url|-strategy)?|find-links|env-file|with-[\w-]+|(build-)?constraints?|overrides?|(cache-dir|config-file|pip-args|prerelease|resolution|exclude-newer|link-mode|color|extra|group|prefix)|(refresh|reinstall|upgrade)-package|keyring-provider|allow-insecure-host))$/,
    packageFlags: /^(-[wm]|--(from|with|spec|package|module|name))$/,
    runs: 'package',
  },
  {
    names: /^(docker|podman|nerdctl|finch|docker-compose)$/,
    subcommands: /^(container|compose|run|exec|mcp|gateway)$/,
    // Nearly all of their flags take a value.
    valued:
      /^(?!-[itdqPTD]+$|--(rm|init|interactive|tty|detach|privileged|read-only|quiet|debug|tls(verify)?|publish-all|no-[\w-]+|sig-proxy|oom-kill-disable|build|service-ports|remove-orphans|replace|use-api-socket)$)/,
    runs: 'package',
  },
  {
    names: /^(python[\d.]*|pythonw|pypy[\d.]*|py)$/,
    valued: /^-[cWX]$/,
    packageFlags: /^-m$/,
    runs: 'file',
  },
  {
    names: /^(node|tsx|ts-node|ruby|php|perl)$/,
    valued: /^(-[ep]|--(eval|print|env-file))$/,
    packageFlags: /^(-r|--(require|import|loader))$/,
    runs: 'file',
  },
  { names: /^java$/, valued: /^(-cp|-classpath|--class-path)$/, runs: 'package' },
  {
    names: /^(deno|go|dnx|jbang|bundle|gem|nix|pkgx|@smithery\/cli)$/,
    subcommands: /^(run|tool|exec|task)$/,
    valued: /^(-c|--(config|source))$/,
    runs: 'package',
  },
  {
    names: /^(cargo|dotnet)$/,
    subcommands: /^(run|exec)$/,
    packageFlags: /^(-p|--(package|bin|project))$/,
    runs: 'file',
  },
  { names: /^((ba|da|z|k|fi)?sh)$/, scriptFlags: /^-[eil]*c$/, runs: 'file' },
  { names: /^(pwsh|powershell)$/, scriptFlags: /^-c(ommand)?$/i, runs: 'file' },
  {
    names: /^(cmd|env|exec|sudo|nohup|wsl)$/,
    subcommands: /^\/[cdks]$/i,
    valued: /^(-[udC]|--(user|distribution|cd|chdir|unset))$/,
    runs: 'program',
  },
];

/** `word` may be a full path, or have an extension or a version. */
export function runnerNamed(word: string): Runner | undefined {
  const file = word.startsWith('@') ? word : word.replace(/^.*[/\\]/s, '');
  const name = file.toLowerCase().replace(/\.(exe|cmd|bat)$|(?<=.)@.*/s, '');
  return RUNNERS.find(({ names }) => names.test(name));
}
