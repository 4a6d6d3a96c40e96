import type { InputError } from '../files/input.js';
import type { RenderContext } from './context.js';

/** For an error about several keys or fields: where each is, and what is wrong with it. */
export function errorLocations({ strings }: RenderContext, error: InputError) {
  switch (error.code) {
    case 'snake_case_keys':
      return error.keys.map((key) => ({
        ...key,
        text: `${key.path}: ${key.key} → ${key.expected}`,
      }));
    case 'invalid_tool':
      return error.fields.map((field) => ({
        ...field,
        text: `${field.path}: ${strings.wrongType(field.expected, field.found)}`,
      }));
    default:
      return [];
  }
}
