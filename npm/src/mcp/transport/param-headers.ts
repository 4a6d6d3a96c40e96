// A modern `tools/call` over HTTP must repeat, in headers, the arguments that the tool's schema marks
// with `x-mcp-header`. The guard's client speaks stdio and sends none, so they are made here.
import { isObject } from '../json-text.js';

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN = /^[!-~]([\t -~]*[!-~])?$/;
const ENCODED = /^=\?base64\?.*\?=$/;

export function* paramHeaders(schema: unknown, value: unknown): Generator<[string, string]> {
  if (!isObject(schema)) return;
  const name = schema['x-mcp-header'];
  const isScalar = ['string', 'number', 'boolean'].includes(typeof value);
  if (isScalar && typeof name === 'string' && TOKEN.test(name)) {
    yield [`Mcp-Param-${name}`, encode(String(value))];
  }
  if (!isObject(schema.properties) || !isObject(value)) return;
  for (const [key, property] of Object.entries(schema.properties)) {
    if (Object.hasOwn(value, key)) yield* paramHeaders(property, value[key]);
  }
}

function encode(text: string): string {
  const isSafe = PLAIN.test(text) && !ENCODED.test(text);
  return isSafe ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
