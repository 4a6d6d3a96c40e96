// Turns the HTML that Vite writes into the site's page and the one-file page.
import { createHash } from 'node:crypto';

const SCRIPT = /<script type="module"[^>]* src="([^"]+)"><\/script>/;
const STYLE = /<link rel="stylesheet"[^>]* href="([^"]+)">/;
const CORE = /<link\s+id="core"[^>]*\shref="([^"]+)"\s*>/;

export function sitePage(html: string): string {
  return withPolicy(html, { own: "'self'", script: "'self'", connect: "'self'" });
}

export function oneFilePage(html: string, read: (path: string) => Buffer): string {
  // `</script` and `<!--` would end or alter the script element. They occur only in string literals.
  const script = read(find(html, SCRIPT))
    .toString()
    .replace(/<(?=\/script|!--)/gi, '\\x3c');
  const hash = createHash('sha256').update(script).digest('base64');
  const core = read(find(html, CORE)).toString('base64');
  return withPolicy(html, { own: '', script: `'sha256-${hash}'`, connect: 'data:' })
    .replace('</body>', () => `<!--\n${read('licenses.txt')}-->\n</body>`)
    .replace(STYLE, () => `<style>${read(find(html, STYLE))}</style>`)
    .replace(CORE, () => `<link id="core" href="data:application/wasm;base64,${core}">`)
    .replace(SCRIPT, () => `<script type="module">${script}</script>`);
}

/** Adds the Content Security Policy as a meta tag, so that it applies on any host. */
function withPolicy(html: string, sources: Record<'own' | 'script' | 'connect', string>): string {
  const policy = [
    "default-src 'none'",
    `script-src ${sources.script} 'wasm-unsafe-eval'`,
    `worker-src ${sources.own} blob:`,
    `connect-src ${sources.connect}`,
    // CodeMirror writes its own style element.
    `style-src ${sources.own} 'unsafe-inline'`,
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const charset = find(html, /(<meta charset[^>]+>)/);
  const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  return html.replace(charset, `${charset}\n    ${meta}`);
}

function find(html: string, pattern: RegExp): string {
  const found = pattern.exec(html)?.[1];
  if (!found) throw new Error(`The page that Vite wrote has nothing like ${pattern}`);
  return found;
}
