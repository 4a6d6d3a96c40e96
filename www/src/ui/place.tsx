import type { JSX } from 'preact';
import type { Place } from '../editor/marks.js';
import type { Source } from '../editor/source.js';
import { useStrings } from '../strings/index.js';
import { Revealed } from './text.js';

interface Props {
  source: Source;
  place: Place;
  name?: string;
}

/** Goes to a place in the editor. */
export function PlaceButton({ source, place, name }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="place"
      title={useStrings().goTo(place.line, place.column)}
      onClick={(event) => source.goTo(place, event.currentTarget)}
    >
      {name && (
        <span class="place-name">
          <Revealed text={name} />{' '}
        </span>
      )}
      <span class="muted">{`${place.line}:${place.column}`}</span>
    </button>
  );
}
