import { type ChildProcess, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { type ProcessTree, startWatchdog, type Watchdog } from './tree.js';

/** By its full path: Windows looks for a bare name in the working directory first. */
const systemProgram = (path: string) =>
  join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', path);

/** Prints the id and the time of creation of each process whose parent is, or was, `$env:PARENT`. */
const LIST_CHILDREN = `Get-CimInstance Win32_Process -Filter ('ParentProcessId=' + $env:PARENT) | ForEach-Object { '{0} {1}' -f $_.ProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }`;

/**
 * Ends the trees of a server's children. Node ends the server itself with us, but that is often a
 * `cmd.exe`, and `taskkill` finds no tree whose root has gone. Stdin gives the server's id and the
 * times of its start and end: ids are reused, so only a child created in between is the server's.
 */
const WATCHDOG = `
const { spawnSync } = require('node:child_process');
const [powershell, listChildren, taskkill] = process.argv.slice(1);
require('node:stream/consumers').text(process.stdin).then((text) => {
  const [PARENT, start, end = Date.now()] = text.match(/\\d+/g);
  const options = { env: { ...process.env, PARENT }, encoding: 'utf8', windowsHide: true };
  const args = ['-NoProfile', '-NonInteractive', '-Command', listChildren];
  for (const [, pid, time] of spawnSync(powershell, args, options).stdout.matchAll(/(\\d+) (\\d+)/g)) {
    if (+time >= start && +time <= end) spawnSync(taskkill, ['/pid', pid, '/t', '/f'], options);
  }
});`;

/** Windows has no process groups, and no signal but the end of stdin that asks a program to stop. */
export class WindowsTree implements ProcessTree {
  private readonly startedAt = Date.now();
  private readonly taskkill = systemProgram('taskkill.exe');
  private readonly watchdog: Watchdog;
  private server?: ChildProcess;

  constructor() {
    const powershell = systemProgram('WindowsPowerShell/v1.0/powershell.exe');
    this.watchdog = startWatchdog(
      process.execPath,
      ['-e', WATCHDOG, powershell, LIST_CHILDREN, this.taskkill],
      { ...process.env, NODE_OPTIONS: '', ELECTRON_RUN_AS_NODE: '1' },
    );
  }

  watch(server: ChildProcess): void {
    if (server.pid === undefined) return;
    this.server = server;
    const { stdin } = this.watchdog;
    stdin?.write(`${server.pid} ${this.startedAt}\n`);
    server.once('exit', () => stdin?.write(`${Date.now()}\n`));
  }

  /** Not needed: a Windows process keeps its parent's id after the parent has exited. */
  snapshot(): void {}

  terminate(): void {}

  kill(): void {
    const { server } = this;
    if (!server || (server.exitCode ?? server.signalCode) !== null) return;
    spawnSync(this.taskkill, ['/pid', String(server.pid), '/t', '/f'], { windowsHide: true });
  }

  /** A server that ended by itself may have left children, which the watchdog now ends. */
  release(): void {
    if (this.server) this.watchdog.stdin?.end(`${Date.now()}\n`);
    else this.watchdog.cancel();
  }
}
