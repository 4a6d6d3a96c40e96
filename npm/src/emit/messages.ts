import { distance } from 'fastest-levenshtein';
import type { InputError } from '../files/input.js';
import { escapeText } from '../text/escape.js';
import { excerpt, indent, widthOf } from './layout.js';
import { labelled, location, paragraph, type Screen } from './screen.js';

const SUGGESTIONS = 3;
/** Enough of a name to recognise it by. */
const NAME_WIDTH = 64;

/** A remark beside the result, such as `note: ...`. */
export function renderMessage(
  screen: Screen,
  kind: 'error' | 'failed' | 'note',
  text: string,
): string[] {
  const { colors, strings } = screen;
  const label = `${strings[kind]}: `;
  const paint = kind === 'note' ? colors.yellow : colors.red;
  return labelled(screen, colors.bold(paint(label)), widthOf(label), text);
}

export function renderInputError(screen: Screen, error: InputError, file: string): string[] {
  const places = placesOf(screen, error).map(
    (place) => `${screen.colors.dim(location(file, place))}  ${escapeText(place.text)}`,
  );
  return [
    ...renderMessage(screen, 'error', error.message),
    ...indent(places.length > 0 ? places : [screen.colors.dim(location(file, error))], 2),
  ];
}

export function placesOf({ strings }: Screen, error: InputError) {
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

/** Says that a name is unknown, and offers the known names nearest to it. */
export function renderUnknownName(
  screen: Screen,
  message: string,
  { typed, known }: { typed: string; known: string[] },
): string[] {
  const fold = (name: string) => name.slice(0, NAME_WIDTH).toLowerCase();
  const remoteness = (name: string) =>
    name.includes(fold(typed)) ? 0 : distance(fold(typed), name);
  const nearest = [...new Set(known)]
    .map((name) => ({ name, remoteness: remoteness(fold(name)) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, SUGGESTIONS)
    .map(({ name }) => excerpt(name, NAME_WIDTH));
  return [
    ...renderMessage(screen, 'error', message),
    ...(nearest.length > 0 ? paragraph(screen, screen.strings.nearest(nearest), 2) : []),
  ];
}
