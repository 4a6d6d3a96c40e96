import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Output } from '../../emit/output.js';
import type { Lang } from '../../generated/core.js';
import { STRINGS } from '../../locales/index.js';
import { ExitCode } from '../exit-code.js';
import { createSiteServer } from '../site-server.js';

const HOST = '127.0.0.1';
/** The bundle is in dist/. */
const fromBundle = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export interface WebFlags {
  port: number;
  lang: Lang;
}

/** Returns once the server is listening. It then runs until it is interrupted. */
export async function web({ port, lang }: WebFlags): Promise<ExitCode> {
  const output = new Output({ lang });
  const server = createSiteServer(fromBundle('../www/dist'), fromBundle('forecall.wasm'));
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const text = STRINGS[lang].web.cannotListen(
      port,
      String((error as NodeJS.ErrnoException).code),
    );
    output.message('error', text);
    return ExitCode.error;
  }
  output.stdout(() => [`http://${HOST}:${(server.address() as AddressInfo).port}/`]);
  output.stderr(() => [STRINGS[lang].web.serving]);
  return ExitCode.passed;
}
