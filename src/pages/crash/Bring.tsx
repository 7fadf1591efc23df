/** How to trace a real program, and where to put the trace. */
import { useState, type ReactNode } from 'react';
import { CopyBox } from '../../lab/share/CopyBox';
import { Dialog } from '../../lab/widgets/Dialog';
import { FileButton, takingFiles } from '../../lab/workbench/FileButton';
import { straceCommand } from '../../scenario/crash/strace';
import { useBench, useCrash } from './hooks';

export function Bring({ onClose }: { readonly onClose: () => void }): ReactNode {
  const bench = useBench();
  const [pasted, setPasted] = useState('');
  const [refused, setRefused] = useState(false);
  const notice = useCrash((state) => state.notice);
  const take = (source: File | string): void =>
    void bench.take(source).then((taken) => (taken ? onClose() : setRefused(true)));
  return (
    <Dialog title="Bring a real program" onClose={onClose}>
      <p>
        Run it once under strace, on any Linux. The trace holds the names of its files, but none of their
        data.
      </p>
      <CopyBox label="The strace command" text={straceCommand()} />
      <label {...takingFiles(take)}>
        Then paste <code>trace.txt</code> here, or open it. Nothing leaves your browser.
        <textarea
          className="code"
          rows={5}
          spellCheck={false}
          value={pasted}
          onChange={({ target }) => setPasted(target.value)}
        />
      </label>
      {refused && notice && (
        <p className="refusal" role="alert">
          <b>{notice.title}</b> {notice.text}
        </p>
      )}
      <div className="actions">
        <FileButton onFile={take}>Open a file</FileButton>
        <button className="filled" disabled={pasted.trim() === ''} onClick={() => take(pasted)}>
          Crash it
        </button>
      </div>
    </Dialog>
  );
}
