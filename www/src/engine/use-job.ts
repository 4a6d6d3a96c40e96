import { useEffect, useRef, useState } from 'preact/hooks';

/** Long enough to sit out the keystrokes of one word. */
const PAUSE_MS = 150;

export interface Progress<Value> {
  /** The last result, which stays while the next is on its way. */
  value?: Value;
  failure?: string;
  isBusy: boolean;
}

/** Runs `job` whenever it is a new function. Of those that queue behind a slow one, only the last. */
export function useJob<Value>(job: () => Promise<Value>): Progress<Value> {
  const [done, setDone] = useState<{ job: unknown; value?: Value; failure?: string }>();
  const running = useRef<Promise<void>>(undefined);

  useEffect(() => {
    let isWanted = true;
    const start = async () => {
      await running.current;
      if (!isWanted) return;
      running.current = job()
        .then(
          (value) => ({ value }),
          (error: Error) => ({ failure: error.message }),
        )
        .then((outcome) => {
          if (isWanted) setDone({ job, ...outcome });
        });
    };
    const timer = setTimeout(start, running.current ? PAUSE_MS : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [job]);

  return { value: done?.value, failure: done?.failure, isBusy: done?.job !== job };
}
