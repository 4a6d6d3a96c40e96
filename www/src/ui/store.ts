import { useLayoutEffect, useState } from 'preact/hooks';

/** State that lives outside the components which show it. */
export class Store<State> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: State) {}

  set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useStore<State>(store: Store<State>): State {
  const [, setSeen] = useState(store.state);
  useLayoutEffect(() => store.subscribe(() => setSeen(store.state)), [store]);
  return store.state;
}
