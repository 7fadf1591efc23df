/** A box for pasted or dropped settings, and what was made of each line. */
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { attempt } from '../../scenario/edit';
import { plural } from '../../scenario/format';
import { readPasted, type LineNote, type Reading } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { useDrafts } from './drafts';
import { FileButton, takingFiles } from './FileButton';
import { messageOf, textOf } from './files';

const LINES_LISTED = 200;
const VERDICTS = { understood: 'Understood', warning: 'Mind', refused: 'Refused', ignored: 'Ignored' };

export function useReading(): Reading | InputError | undefined {
  const pasted = useDeferredValue(useDrafts((state) => state.pasted));
  return useMemo(() => (pasted.trim() === '' ? undefined : attempt(() => readPasted(pasted))), [pasted]);
}

function Notes({ notes }: { readonly notes: readonly LineNote[] }): ReactNode {
  return (
    <ul className="notes-by-line">
      {notes.slice(0, LINES_LISTED).map(({ line, text, verdict, note }, index) => (
        <li key={index} data-verdict={verdict}>
          <b>{VERDICTS[verdict]}</b> line {line}: <code>{text.slice(0, 120)}</code>
          <small>{note}</small>
        </li>
      ))}
      {notes.length > LINES_LISTED && <li>And {notes.length - LINES_LISTED} more.</li>}
    </ul>
  );
}

/** `onTrace` gets a file that looks like a trace instead. */
export function PasteBox({
  reading,
  onTrace,
}: {
  readonly reading: ReturnType<typeof useReading>;
  readonly onTrace?: (file: File) => void;
}): ReactNode {
  const pasted = useDrafts((state) => state.pasted);
  const [unreadable, setUnreadable] = useState('');
  const paste = (text: string): void => {
    useDrafts.setState({ pasted: text });
    setUnreadable('');
  };
  async function take(file: File): Promise<void> {
    const head = await file.slice(0, 65_536).text();
    if (
      onTrace &&
      (head.startsWith('\x1f') || /^# tracer:|: (global_dirty_state|balance_dirty_pages):/m.test(head))
    )
      onTrace(file);
    else paste(await textOf(file));
  }
  const open = (file: File): void =>
    void take(file).catch((error: unknown) => setUnreadable(messageOf(error)));
  const problem = unreadable || (reading instanceof InputError ? reading.message : '');
  const notes = reading instanceof InputError ? [] : (reading?.notes ?? []);
  // What an fio job asks for and does not get must be seen.
  const quiet = ({ verdict }: LineNote): boolean =>
    verdict === 'ignored' && !(reading instanceof InputError) && reading?.kind !== 'fio';
  const ignored = notes.filter(quiet);
  const loudFirst = notes
    .filter((note) => !quiet(note))
    .sort((a, b) => Number(a.verdict === 'understood') - Number(b.verdict === 'understood'));
  return (
    <>
      <textarea
        className="code"
        aria-label="Pasted settings"
        rows={6}
        wrap="off"
        spellCheck={false}
        placeholder="vm.dirty_bytes = 268435456"
        value={pasted}
        onChange={({ target }) => paste(target.value)}
        {...takingFiles(open)}
      />
      <div className="buttons">
        <FileButton onFile={open}>Open a file</FileButton>
      </div>
      {problem && (
        <p className="refusal" role="alert">
          {problem}
        </p>
      )}
      {notes.length > 0 && (
        <section className="reading" aria-label="What was read" tabIndex={0}>
          <Notes notes={loudFirst} />
          {ignored.length > 0 && (
            <details>
              <summary>{plural(ignored.length, 'line')} ignored</summary>
              <Notes notes={ignored} />
            </details>
          )}
        </section>
      )}
    </>
  );
}
