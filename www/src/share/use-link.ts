import { useEffect, useState } from 'preact/hooks';
import type { Workspace } from '../workspace.js';
import { type LinkError, unpackLink } from './link.js';

export function pageAddress(): string {
  return location.href.replace(/[?#].*/, '');
}

/** Opens the link in the address bar, and takes it out of there once the text no longer matches. */
export function useLinkInAddress(workspace: Workspace): { error?: LinkError; dismiss(): void } {
  const [error, setError] = useState<LinkError>();

  useEffect(() => {
    const editors = [workspace.list, workspace.before, workspace.after];
    let opened: unknown[] = [];
    const open = async () => {
      opened = [];
      const link = await unpackLink(location.hash);
      setError(link?.ok === false ? link.error : undefined);
      if (!link?.ok) return;
      workspace.open(link.content);
      opened = editors.map(({ state }) => state.doc);
    };
    const dropIfEdited = () => {
      if (opened.every((doc, index) => doc === editors[index]?.state.doc)) return;
      opened = [];
      history.replaceState(null, '', pageAddress());
    };
    for (const editor of editors) editor.subscribe(dropIfEdited);
    addEventListener('hashchange', open);
    void open();
  }, [workspace]);

  return { error, dismiss: () => setError(undefined) };
}
