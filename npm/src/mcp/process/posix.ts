import { type ChildProcess, spawnSync } from 'node:child_process';
import { type ProcessTree, startWatchdog, type Watchdog } from './tree.js';

const PS_TIMEOUT_MS = 1000;

/**
 * Prints the process groups of all descendants of the groups in `$known`: a detached child, such as
 * a browser, starts a new group.
 * `command -p` ignores PATH, where npx puts a project's programs.
 * To `kill`, groups 0 and 1 would mean our own and everyone's.
 */
const LIST_GROUPS = `command -p ps -A -o pid= -o ppid= -o pgid= | command -p awk -v known=" $known " '
  function visit(pid,  kids, count) {
    if (seen[pid]++) return
    if (group[pid] > 1) print group[pid]
    for (count = split(children[pid], kids); count > 0; count--) visit(kids[count])
  }
  { group[$1] = $3; children[$2] = children[$2] " " $1 }
  END { for (pid in group) if (index(known, " " group[pid] " ")) visit(pid) }'`;

/** Each line of its stdin lists the groups known so far. At the end of stdin, it kills them. */
const WATCHDOG = `while read -r line; do known=$line; done
for group in $known $(${LIST_GROUPS}); do kill -s KILL -- "-$group"; done`;

/** The server leads a process group, so that one behind `sh` or `npx` can be signalled. */
export class PosixTree implements ProcessTree {
  private readonly watchdog: Watchdog;
  private groups: number[] = [];

  /** The watchdog starts first, so that the server is never without one. */
  constructor() {
    this.watchdog = startWatchdog('/bin/sh', ['-c', WATCHDOG, 'forecall-watchdog'], {});
  }

  watch({ pid }: ChildProcess): void {
    if (pid !== undefined) this.add([pid]);
  }

  snapshot(): void {
    if (this.groups.length === 0) return;
    const { stdout } = spawnSync('/bin/sh', ['-c', LIST_GROUPS], {
      env: { known: this.groups.join(' ') },
      encoding: 'utf8',
      timeout: PS_TIMEOUT_MS,
    });
    this.add(stdout?.match(/\d+/g)?.map(Number) ?? []);
  }

  terminate(): void {
    this.signal('SIGTERM');
  }

  kill(): void {
    this.signal('SIGKILL');
  }

  release(): void {
    this.watchdog.cancel();
  }

  private add(groups: number[]): void {
    this.groups = [...new Set([...this.groups, ...groups])];
    this.watchdog.stdin?.write(`${this.groups.join(' ')}\n`);
  }

  private signal(name: NodeJS.Signals): void {
    for (const group of this.groups) {
      try {
        process.kill(-group, name);
      } catch {
        // The group is empty already.
      }
    }
  }
}
