import { useState } from 'preact/hooks';
import type { Editor } from './editor.js';

interface DropProps {
  'data-dropping': true | undefined;
  onDragOver(event: DragEvent): void;
  onDragLeave(): void;
  onDropCapture(event: DragEvent): void;
}

/** Props that make an element open a dropped file in `editor`. */
export function useDrop(editor: Editor): DropProps {
  const [isOver, setIsOver] = useState(false);
  return {
    'data-dropping': isOver || undefined,
    onDragOver: (event) => setIsOver(event.dataTransfer?.types.includes('Files') ?? false),
    onDragLeave: () => setIsOver(false),
    // Captured, or else the editor would insert the file at the pointer.
    onDropCapture(event) {
      setIsOver(false);
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      void editor.open(file);
    },
  };
}
