import type { Emitter } from './emitter.js';
import * as json from './json/index.js';
import * as text from './text/index.js';

/** Every value of `--format`. Text and JSON are in the main bundle, so that `lint` starts sooner. */
const FORMATS = {
  text: async () => text,
  json: async () => json,
  sarif: () => import('./sarif.js'),
  github: () => import('./github/index.js'),
  markdown: () => import('./markdown/index.js'),
  junit: () => import('./junit.js'),
} satisfies Record<string, () => Promise<{ emitter: Emitter }>>;

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

export async function loadEmitter(format: Format): Promise<Emitter> {
  return (await FORMATS[format]()).emitter;
}
