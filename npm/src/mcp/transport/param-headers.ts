// A modern `tools/call` over HTTP must repeat, in headers, the arguments that the tool's schema marks
// with `x-mcp-header`. The guard's client speaks stdio and sends none, so they are made here.
import { isObject } from '../json-text.js';

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN = /^[!-~]([\t -~]*[!-~])?$/;
const ENCODED = /^=\?base64\?.*\?=$/;
const HEADER_TYPES: unknown[] = ['string', 'integer', 'boolean'];
/** The keywords that hold a schema or an array of them, and those that hold schemas by name. */
const SCHEMA_KEYWORDS = [
  ...['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'items', 'prefixItems', 'contains'],
  ...['additionalProperties', 'propertyNames', 'unevaluatedItems', 'unevaluatedProperties'],
];
const SCHEMA_MAP_KEYWORDS = ['$defs', 'definitions', 'patternProperties', 'dependentSchemas'];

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

/** Whether a client on HTTP may list this tool. It must drop one with an invalid `x-mcp-header`. */
export function hasValidParamHeaders(tool: unknown): boolean {
  const taken = new Set<string>();
  const isValid = (schema: unknown, place: 'root' | 'property' | 'elsewhere'): boolean => {
    if (!isObject(schema)) return true;
    if ('x-mcp-header' in schema) {
      const name = schema['x-mcp-header'];
      const [type, ...others] = [schema.type].flat().filter((type) => type !== 'null');
      if (place !== 'property' || typeof name !== 'string' || !TOKEN.test(name)) return false;
      if (!HEADER_TYPES.includes(type) || others.length > 0) return false;
      if (taken.has(name.toLowerCase())) return false;
      taken.add(name.toLowerCase());
    }
    const valuesOf = (map: unknown) => (isObject(map) ? Object.values(map) : []);
    const subschemas = [
      ...SCHEMA_KEYWORDS.flatMap((keyword) => schema[keyword]),
      ...SCHEMA_MAP_KEYWORDS.flatMap((keyword) => valuesOf(schema[keyword])),
    ];
    const inner = place === 'elsewhere' ? place : 'property';
    return (
      valuesOf(schema.properties).every((property) => isValid(property, inner)) &&
      subschemas.every((subschema) => isValid(subschema, 'elsewhere'))
    );
  };
  return !isObject(tool) || isValid(tool.inputSchema, 'root');
}

function encode(text: string): string {
  const isSafe = PLAIN.test(text) && !ENCODED.test(text);
  return isSafe ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
