import { useEffect, useState } from 'preact/hooks';
import type { Workspace } from '../workspace.js';
import { type LinkFault, unpackLink } from './link.js';

export function pageAddress(): string {
  return location.href.replace(/[?#].*/, '');
}

/** Opens the link in the address bar, and takes it out of there once the text no longer matches. */
export function useLinkInAddress(workspace: Workspace): { fault?: LinkFault; dismiss(): void } {
  const [fault, setFault] = useState<LinkFault>();

  useEffect(() => {
    const sources = [workspace.list, workspace.before, workspace.after];
    let opened: unknown[] = [];
    const open = async () => {
      opened = [];
      const link = await unpackLink(location.hash);
      setFault(link?.ok === false ? link.fault : undefined);
      if (!link?.ok) return;
      workspace.open(link.content);
      opened = sources.map(({ state }) => state.doc);
    };
    const dropIfEdited = () => {
      if (opened.every((doc, index) => doc === sources[index]?.state.doc)) return;
      opened = [];
      history.replaceState(null, '', pageAddress());
    };
    for (const source of sources) source.subscribe(dropIfEdited);
    addEventListener('hashchange', open);
    void open();
  }, [workspace]);

  return { fault, dismiss: () => setFault(undefined) };
}
