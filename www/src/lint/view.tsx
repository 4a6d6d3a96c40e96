import type { LintReport } from 'forecall/browser';
import type { JSX } from 'preact';
import { useCallback, useEffect, useMemo, useRef } from 'preact/hooks';
import { useDrop } from '../editor/drop.js';
import { Pane } from '../editor/pane.js';
import type { Source } from '../editor/source.js';
import { run } from '../engine/client.js';
import { useJob } from '../engine/use-job.js';
import { CopyLink } from '../share/copy-link.js';
import { Download } from '../share/download.js';
import { useLang, useStrings } from '../strings/index.js';
import { useObserved } from '../ui/observed.js';
import { Refusal, refusalMarks } from '../ui/refusal.js';
import { Results } from '../ui/results.js';
import type { Workspace } from '../workspace.js';
import { findingsOf } from './findings.js';
import { Report } from './report.js';
import { Welcome } from './welcome.js';

export function LintView({ workspace }: { workspace: Workspace }): JSX.Element {
  const [lang, strings] = [useLang(), useStrings()];
  const { list } = workspace;
  const { targets } = useObserved(workspace);
  const { doc, edition } = useObserved(list);
  usePasteAnywhere(list);

  const progress = useJob(
    useCallback(async () => {
      if (doc.length === 0) return undefined;
      const result = await run('lintToolsList', doc.toString(), { lang, targets });
      const marks = result.ok ? findingsOf(result.report) : refusalMarks(result.error, strings);
      list.mark(doc, marks);
      return { ...result, edition, count: marks.length };
    }, [list, doc, edition, lang, strings, targets]),
  );
  const result = progress.value?.edition === edition ? progress.value : undefined;
  const refusal = result?.ok === false ? result.error : undefined;

  // Half-typed JSON is refused. The last report stays behind that, so the reader keeps their place.
  const last = useRef<{ report: LintReport; edition: number }>(undefined);
  if (result?.ok) last.current = result;
  else if (last.current?.edition !== edition || doc.length === 0) last.current = undefined;
  const report = last.current?.report;
  // The same element is not rendered again, which keeps the report out of every keystroke.
  const reportView = useMemo(
    () => report && <Report report={report} workspace={workspace} />,
    [report, workspace],
  );

  const sarif = async () => {
    const log = await run('lintToSarif', [list.file], { lang, targets });
    return log.ok ? log.sarif : log;
  };
  const isCurrent = result?.ok && !progress.isBusy;
  const actions = (
    <>
      <Download
        format="JSON"
        fileName="forecall.json"
        value={isCurrent ? () => report : undefined}
      />
      <Download format="SARIF" fileName="forecall.sarif" value={isCurrent ? sarif : undefined} />
      <CopyLink content={() => ({ view: 'lint', list: list.file, targets })} />
    </>
  );
  const status = result?.ok ? strings.lint.status(result.count) : '';

  return (
    <div class="split" {...useDrop(list)}>
      <div class="inputs">
        <Pane
          source={list}
          label={strings.lint.input}
          prompt={strings.lint.prompt}
          refusal={refusal}
        />
      </div>
      {doc.length === 0 ? (
        <Welcome workspace={workspace} />
      ) : (
        <Results key={edition} progress={progress} status={status} actions={actions}>
          {refusal && <Refusal title={strings.lint.refused} error={refusal} source={list} />}
          <div inert={refusal !== undefined}>{reportView}</div>
        </Results>
      )}
    </div>
  );
}

/** On the first view, a paste need not be aimed at the editor. */
function usePasteAnywhere(source: Source): void {
  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      if (event.defaultPrevented || source.state.doc.length > 0) return;
      source.load({ text: event.clipboardData?.getData('text/plain') });
    };
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  }, [source]);
}
