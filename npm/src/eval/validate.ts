// Checks a model's arguments against a tool's input schema.
import { Ajv, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { Lang } from '../generated/core.js';
import { STRINGS } from '../locales/index.js';
import type { JsonObject, Tool } from '../types.js';
import { RunError } from './endpoint.js';

/** The schema itself is for `lint` to judge, and `format` is only an annotation. */
const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  validateFormats: false,
  logger: false,
};

/** How the arguments break the schema, if they do. Text that is not JSON is left for the core to grade. */
export function schemaError(
  { name, inputSchema = {} }: Tool,
  text: string,
  lang: Lang,
): string | undefined {
  const parsed = parseArguments(text);
  if (parsed === undefined) return undefined;
  try {
    const ajv = validatorFor(inputSchema);
    // With Ajv's own `$async`, the result would be a promise.
    const isValid = ajv.validate({ ...inputSchema, $async: false }, parsed);
    return isValid ? undefined : ajv.errorsText(ajv.errors, { dataVar: 'arguments' });
  } catch (thrown) {
    const message = STRINGS[lang].eval.unusableSchema(name, (thrown as Error).message);
    throw new RunError('unusable_schema', message);
  }
}

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** MCP's default dialect is 2020-12. */
function validatorFor({ $schema }: JsonObject) {
  const dialect = typeof $schema === 'string' ? $schema : '';
  if (dialect.includes('draft-0')) return new Ajv(OPTIONS);
  return dialect.includes('2019-09') ? new Ajv2019(OPTIONS) : new Ajv2020(OPTIONS);
}
