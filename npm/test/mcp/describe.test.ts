import { createHash } from 'node:crypto';
import { split } from 'shlex';
import { describe, expect, test } from 'vitest';
import { wrapEntry } from '../../src/guard/wrap.js';
import { describeTarget, describeTyped, sourceOf } from '../../src/mcp/secrets/describe.js';
import { ROOT } from '../support/forecall.js';

const TOKEN = 'q7Zr2Kx9Lm4Vb8Tn1Wc5';

function targetOf(line) {
  const [command, ...args] = split(line);
  return { kind: 'stdio', command, args, cwd: ROOT };
}
const ofUrl = (url) => describeTarget({ kind: 'url', url });
const ofLine = (line) => describeTarget(targetOf(line));

/** Ways to pass a secret, which stands at each `§`. */
const WAYS = [
  ...[
    '§',
    'user §',
    '-- §',
    '--token §',
    '--token=§',
    '--token -§',
    '--apiKey §',
    '--figma §',
    '--license=§',
    '--pw §',
    '-k §',
    '-p§',
    '-p=§',
    '-token §',
    '-token=§',
    '/password:§',
    '-u admin:§',
    '--login admin/§',
    '--keys one,§',
    '--keys first §',
    '--set db.pw=§',
    'key=§',
    'DB=§',
    "--passphrase 'correct § battery'",
    "--header 'Authorization: Bearer §'",
    '--header Authorization:§',
    "--header='X-Door: §'",
    "-H 'Cookie: a=b; id=§'",
    "--headers Authorization 'Basic §'",
    '--headers X-Door §',
    `--config '{"apiKey":"§"}'`,
    `--config '{"db":{"login":["me","§"]}}'`,
    String.raw`--config '"{\"apiKey\":\"§\"}"'`,
    "--config 'login: §'",
    'postgres://me:§@db/shop',
    'postgres://me:a#§@db/shop',
    'postgres://me:§#a@db/shop',
    'postgres://me:12/§@db/shop',
    'postgres://me:a?§@db/shop',
    'postgres://me:a@§@db/shop',
    'postgres://me:a@§/b@db/shop',
    "'postgres://me:a §@db/shop'",
    'postgres://me@db.example/shop?password=a@§',
    'postgres://me:a@db/shop?sslpassword=b@§',
    'redis://:§@cache:6379',
    'mongodb+srv://me:§@a.example,b.example/shop',
    '--dsn=https://§@sentry.example/1',
    'https://example.com/mcp?k=§',
    'https://example.com/mcp?§',
    'https://example.com/mcp#§',
    'https://example.com/key/§/sse',
    "'https://example.com/mcp;session=§'",
    "'jdbc:sqlserver://db:1433;user=sa;password=§'",
    'jdbc:oracle:thin:scott/§@db:1521:shop',
    "'me:§@tcp(db:3306)/shop'",
    "'Server=db;User Id=sa;Password=§;'",
    "'DRIVER={ODBC};UID=sa;PWD=§'",
    "'host=db password=§ dbname=shop'",
    "--stdio 'npx inner --pw §'",
  ].map((words) => `npx -y server ${words}`),
  'server §',
  "'server --pw §'",
  'node server.js §',
  `node -e 'start("§")'`,
  'python -m server §',
  "python -c 'start(§)'",
  'java -Ddb.pw=§ -jar server.jar §',
  'cargo run -- §',
  'env DB=§ server',
  'env db=§ server',
  'cmd /c npx server §',
  "cmd /c 'set DB=§ && npx server'",
  "sh -c 'DB=§ npx server'",
  "bash -lc 'export DB=§; exec server §'",
  "sh -c 'echo § | server'",
  `sh -c 'server "§'`,
  'docker run -i --rm -e DB=§ image',
  'docker run -i --env=DB=§ image §',
  "docker run -e 'DB=correct § battery' image",
  'docker run --label § image',
  'npx --registry https://me:§@npm.example server',
  'npx --//npm.example/:_authToken=§ server',
  'npx --auth-token § server',
  'uvx --index-url https://me:§@pypi.example/simple server',
  'uvx --from git+https://§@git.example/team/server server',
  'npx @smithery/cli run server --key §',
];

describe('a command', () => {
  test.for(WAYS)('never shows the secret of %s', (way) => {
    for (const secret of ['swordfish', TOKEN, '86753091']) {
      const line = way.replaceAll('§', secret);
      const target = targetOf(line);
      const wrapped = wrapEntry({ name: 'a', dialect: 'common', fields: target, workspace: ROOT }, [
        'guard',
      ]);
      const shown = [describeTarget(target), describeTyped(line), sourceOf(target), wrapped];
      expect(JSON.stringify(shown)).not.toContain(secret.slice(1));
    }
  });

  test.for([
    ['server --api-key abc --port 80 --quiet', 'server --api-key *** --port *** --quiet'],
    ['server --password docs docs', 'server --password *** docs'],
    ['docker run -e DB_PASSWORD=abc image', 'docker run -e DB_PASSWORD=*** image'],
    ['server postgres://me:pw@db/shop', 'server postgres://***@db/shop'],
    ["sh -c 'cd docs && npx server --pw abc'", "sh -c 'cd docs && npx server --pw ***'"],
    ['op run -- uvx auth0-mcp-server', 'op *** -- uvx auth0-mcp-server'],
  ])('%s is shown as %s', ([line, shown]) => expect(ofLine(line)).toBe(shown));

  test.for([
    'npx -y @modelcontextprotocol/server-filesystem@2026.8.31 docs',
    'npx -y mcp-remote https://example.com/mcp?project=a',
    'npx --package=secret-token-mcp@1.2 token-server',
    'npx -y @smithery/cli@latest run exa',
    'npx tsx src/not-built-yet.ts',
    'npx git+https://git.example/team/server#0f1e2d3c',
    'pnpm dlx 1password-mcp',
    'uvx auth0-mcp-server',
    'uvx awslabs.s3-tables-mcp-server@latest --token-file package.json',
    'uvx --from git+https://git.example/team/a1B2c3D4@v1#subdirectory=src/a server',
    'uv --directory docs run server[cli]==1.3',
    'pipx run k8s-api-key-mcp',
    'python3 -m secrets_manager.server',
    'docker run -i --rm -e GITHUB_TOKEN ghcr.io/github/github-mcp-server:1.3',
    'docker run -i registry.example:5000/team/a1B2c3D4@sha256:0f1e2d3c',
    'deno run -A jsr:@team/server@1',
    'go run example.com/team/server@latest',
    'cmd /c npx -y auth0-mcp-server',
    "npx supergateway --stdio 'uvx 1password-mcp'",
  ])('%s is shown whole', (line) => expect(ofLine(line)).toBe(line));
});

describe('a URL', () => {
  test.for([
    ['https://me:pw@example.com/mcp#part', 'https://example.com/mcp'],
    [`https://example.com/s/${TOKEN}/mcp`, 'https://example.com/s/***/mcp'],
    ['https://example.com/key/abc/sse', 'https://example.com/key/***/sse'],
    ['https://example.com/?apiKey=a&project=b', 'https://example.com/?apiKey=***&project=b'],
    ['https://example.com/mcp?c=swordfish', 'https://example.com/mcp?c=***'],
  ])('%s is shown as %s', ([url, shown]) => expect(ofUrl(url)).toBe(shown));

  test.for([
    'https://example.com/modelcontextprotocol/v1beta2/mcp?project=a',
    'https://example.com/secret-manager/mcp?project_ref=k3j4h5g6f7d8s9a0q1w2',
    'https://example.com/@team/auth0-mcp-server/mcp?toolsets=issues,repos',
  ])('%s is shown whole', (url) => expect(ofUrl(url)).toBe(url));

  test.for(['hex', 'base64url'])('shows none of 2,000 random %s keys in its path', (form) => {
    const keys = Array.from({ length: 2000 }, (_, seed) =>
      createHash('sha256').update(String(seed)).digest().toString(form, 0, 16),
    );
    expect(keys.filter((key) => ofUrl(`https://example.com/${key}/mcp`).includes(key))).toEqual([]);
  });
});
