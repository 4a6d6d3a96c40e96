import { join } from 'node:path';
import { split } from 'shlex';
import { expect, test } from 'vitest';
import { readInvocation } from '../../src/baseline/invocation.js';
import { defaultLabel, displayLabel } from '../../src/baseline/label.js';
import { matchLabel } from '../../src/baseline/match.js';
import { project } from '../support/project.js';

function targetOf(line, cwd = undefined) {
  if (line.startsWith('http')) return { kind: 'url', url: line };
  const [command, ...args] = split(line);
  return { kind: 'stdio', command, args, cwd };
}

/** Whether `second` meets the pin that `first` made. */
function meets(first, second, { root, from = '.', cwd = undefined } = project()) {
  const label = defaultLabel(targetOf(first), { from: root, root });
  return matchLabel(targetOf(second, cwd), [label], { from: join(root, from), root }) === label;
}

test.each([
  ['npx -y pkg@1.2', 'npx -y pkg@1.3', '1.3'],
  ['npx -y @scope/pkg@1.2', 'npx --yes @scope/pkg@latest', 'latest'],
  ['npx -y pkg@1.2', 'npx pkg', undefined],
  ['npx -y pkg', 'pnpm dlx pkg@^2.0.0-beta.1', '^2.0.0-beta.1'],
  ['npx -p pkg@1 serve', 'npm exec --package=pkg@2 -- serve', '2'],
  ['cmd /c npx -y pkg@1', 'cmd /c npx -y pkg@2', '2'],
  ["sh -c 'npx -y pkg@1'", "sh -c 'npx -y pkg@2'", '2'],
  ['npx pkg@1 --token first', 'npx pkg@2 --token second', '2'],
  ['uvx pkg==1.2', 'uvx pkg==1.3', '1.3'],
  ['uvx my_pkg', 'uvx "My-Pkg[extra]>=1,<2"', '>=1,<2'],
  ['uvx pkg@1.2', 'uvx --python 3.12 --from pkg==1.3 pkg', '1.3'],
  ['pipx run --spec pkg==1.2 serve', 'uv tool run --from=pkg~=1.3 serve', '~=1.3'],
  ['uvx --from git+https://a.test/b@v1 c', 'uvx --from git+https://a.test/b@v2 c', 'v2'],
  ['docker run -i --rm image:1.2', 'docker run --rm -i -p 80:80 image:1.3', '1.3'],
  ['docker run -i mcp/time', 'podman run -i docker.io/mcp/time:edge', 'edge'],
  ['docker run host:5000/image:1', 'docker run host:5000/image@sha256:ab12', 'sha256:ab12'],
  ['deno run -A npm:pkg@1', 'deno run -A npm:pkg@2', '2'],
  ['go run a.test/b/cmd@v1.2.0', 'go run a.test/b/cmd@latest', 'latest'],
])('%s is pinned, and %s meets it', (first, second, version) => {
  expect(meets(first, second)).toBe(true);
  expect(readInvocation(split(second)).version).toBe(version);
});

test.each([
  ['npx -y pkg@1.2', 'npx -y pkg2@1.2'],
  ['npx -y @a/pkg', 'npx -y @b/pkg'],
  ['npx pkg', 'uvx pkg'],
  ['uvx auth0-mcp-server', 'uvx 1password-mcp'],
  ['npm run start:a', 'npm run start:b'],
  ['docker run host:5000/image', 'docker run host:5001/image'],
  ['npx mcp-remote http://localhost:3000/mcp', 'npx mcp-remote http://localhost:3001/mcp'],
  ['http://localhost:300', 'http://localhost:3001'],
  ['https://a.test/mcp?project=a&token=x', 'https://a.test/mcp?project=b&token=x'],
  ['npx pkg secret', 'npx pkg --read-only'],
])('%s and %s are two servers', (first, second) => {
  expect(meets(first, second)).toBe(false);
});

test('a path counts by the file that it leads to', () => {
  const files = ['server.js', 'api/server.js', 'api/package.json', 'src/notes.md'];
  const { root } = project(Object.fromEntries(files.map((file) => [file, ''])));
  expect({
    up: meets('node server.js', 'node ../server.js', { root, from: 'src' }),
    down: meets('node api/server.js', 'node server.js', { root, from: 'api' }),
    full: meets('node server.js', `node ${root}/server.js`, { root }),
    package: meets('npx pkg', 'npx pkg', { root, from: 'api' }),
    script: meets('npm start', 'npm start', { root, from: 'src' }),
  }).toEqual({ up: true, down: true, full: true, package: true, script: true });
  expect([
    meets('node server.js', 'node server.js', { root, from: 'api' }),
    meets('npm start', 'npm start', { root, from: 'api' }),
    meets('npm start', 'npm start', { root, cwd: 'src' }),
  ]).toEqual([false, false, false]);
});

test('of several labels, the most exact wins, and then the highest version', () => {
  const { root } = project();
  const labels = ['npx a@1.9', 'npx a@1.10', 'srv --db one', 'srv --db two', 'srv --db ***'];
  const found = ['npx a@1.9', 'npx a@2', 'srv --db one', 'srv --db three'].map((line) =>
    matchLabel(targetOf(line), labels, { from: root, root }),
  );
  expect(found).toEqual(['npx a@1.9', 'npx a@1.10', 'srv --db one', 'srv --db ***']);
});

test('a stored command is shown redacted, and a name as it is', () => {
  const labels = ['srv -p hunter2 (in api)', 'my notes', 'db (in /srv/app)', 'db (Claude Code)'];
  expect(labels.map((label) => displayLabel(label, { from: '.' }))).toEqual([
    'srv -p *** (in api)',
    ...labels.slice(1),
  ]);
});
