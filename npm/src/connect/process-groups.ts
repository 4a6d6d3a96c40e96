import { spawnSync } from 'node:child_process';

const PS_TIMEOUT_MS = 1000;

/**
 * The process group of a server, and any that its descendants have made for themselves, as a
 * detached browser does. Where there is no `ps`, only the first.
 */
export function groupsUnder(leader: number): number[] {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], {
    encoding: 'utf8',
    timeout: PS_TIMEOUT_MS,
  });
  const rows = [...(stdout ?? '').matchAll(/(\d+) +(\d+) +(\d+)/g)].map((row) => ({
    pid: Number(row[1]),
    parent: Number(row[2]),
    group: Number(row[3]),
  }));
  // Iterating over a set also visits what is added meanwhile.
  const family = new Set(rows.filter(({ group }) => group === leader));
  for (const { pid } of family) {
    for (const row of rows) if (row.parent === pid) family.add(row);
  }
  // To `kill`, groups 0 and 1 would mean our own and everyone's.
  const groups = [...family].map(({ group }) => group).filter((group) => group > 1);
  return [...new Set([leader, ...groups])];
}
