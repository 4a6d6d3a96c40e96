import { excerpt } from '../emit/layout.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

/** Shows on a terminal that work is going on. Returns a function that stops and erases it. */
export function startSpinner(text: string | (() => string)): () => void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return () => {};
  let frame = 0;
  const draw = () => {
    // A line that wraps could not be cleared.
    const label = excerpt(
      typeof text === 'string' ? text : text(),
      Math.max((stderr.columns || 80) - 3, 1),
    );
    stderr.write(`${CLEAR_LINE}${FRAMES[frame++ % FRAMES.length]} ${label}`);
  };
  draw();
  const timer = setInterval(draw, FRAME_MS);
  return () => {
    clearInterval(timer);
    stderr.write(CLEAR_LINE);
  };
}
