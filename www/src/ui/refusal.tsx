import type { ToolsListError } from 'forecall/browser';
import type { JSX } from 'preact';
import type { Mark, Place } from '../editor/marks.js';
import type { Source } from '../editor/source.js';
import { type Strings, useStrings } from '../strings/index.js';
import { usePaged } from './paged.js';
import { PlaceButton } from './place.js';
import { Prose, Revealed } from './text.js';

interface Props {
  title: string;
  error: ToolsListError;
  source: Source;
}

/** Why an input cannot be read, with every place and its fix. */
export function Refusal({ title, error, source }: Props): JSX.Element {
  const strings = useStrings();
  const [places, more] = usePaged(placesOf(error, strings), 50);
  return (
    <section class="refusal">
      <div role="alert">
        <h2>{title}</h2>
        <p>
          <Prose text={error.message} />
        </p>
      </div>
      <ul class="refusal-places">
        {places.map((place) => (
          <li>
            <PlaceButton source={source} place={place} name={place.path ?? strings.showPlace} />
            {place.fix && (
              <code>
                <Revealed text={place.fix} />
              </code>
            )}
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function refusalMarks(error: ToolsListError, strings: Strings): Mark[] {
  return placesOf(error, strings).map((place) => ({
    ...place,
    severity: 'critical',
    message: place.fix ?? error.message,
  }));
}

function placesOf(
  error: ToolsListError,
  strings: Strings,
): (Place & { path?: string; fix?: string })[] {
  if (error.code === 'snake_case_keys') {
    return error.keys.map((key) => ({ ...key, fix: `${key.key} → ${key.expected}` }));
  }
  if (error.code === 'invalid_tool') {
    return error.fields.map((at) => ({ ...at, fix: strings.wrongType(at.expected, at.found) }));
  }
  return error.line ? [{ line: error.line, column: error.column ?? 1 }] : [];
}
