/** A box for pasted or dropped settings, and what was made of each line. */
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { attempt } from '../../scenario/edit';
import { plural } from '../../scenario/format';
import { readPasted, type LineNote, type Reading } from '../../scenario/import';
import { InputError, quote } from '../../scenario/input-error';
import type { Scenario } from '../../scenario/scenario';
import { useDrafts } from './drafts';
import { FileButton, takingFiles } from './FileButton';
import { isScenarioText, isTrace, messageOf, scenarioIn, textOf } from './files';

const LINES_LISTED = 200;
const VERDICTS = { understood: 'Understood', warning: 'Mind', refused: 'Refused', ignored: 'Ignored' };

export function useReading(): Reading | InputError | undefined {
  const pasted = useDeferredValue(useDrafts((state) => state.pasted));
  return useMemo(() => (pasted.trim() === '' ? undefined : attempt(() => readPasted(pasted))), [pasted]);
}

export const givesAnything = ({ steps, jobs, notes }: Reading): boolean =>
  steps.length > 0 || jobs.length > 0 || notes.some(({ verdict }) => verdict === 'understood');

/** Throws unless the file's text is worth the place of what has been pasted. */
function requireUseful(text: string, name: string, pasted: string): void {
  if (text.trim() === '') throw new InputError(`${name} is empty, so nothing has changed.`);
  const reading = readPasted(text);
  const remark = reading.notes.find(({ verdict }) => verdict !== 'ignored');
  if (givesAnything(reading) || (remark && pasted.trim() === '')) return;
  throw new InputError(
    `${name} has no settings or jobs that can be used, so nothing has changed.${remark ? ` Line ${remark.line}: ${remark.note}` : ''}`,
  );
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

/** A file that is a trace or a whole scenario goes to `onTrace` or `onScenario`, and leaves the text alone. */
export function PasteBox({
  reading,
  onTrace,
  onScenario,
}: {
  readonly reading: ReturnType<typeof useReading>;
  readonly onTrace?: (file: File) => void;
  readonly onScenario?: (scenario: Scenario, name: string) => void;
}): ReactNode {
  const replaced = useDrafts((state) => state.replaced);
  const pasted = useDrafts((state) => state.pasted);
  const [unreadable, setUnreadable] = useState('');
  const paste = (text: string): void => {
    useDrafts.setState({ pasted: text });
    setUnreadable('');
  };
  const replace = (text: string): void => {
    const before = useDrafts.getState().pasted;
    if (before !== text) useDrafts.setState({ replaced: before.trim() === '' ? undefined : before });
    paste(text);
  };
  async function take(file: File): Promise<void> {
    const name = quote(file.name);
    setUnreadable('');
    if (onTrace && (await isTrace(file))) {
      onTrace(file);
      return;
    }
    const text = await textOf(file);
    if (onScenario && isScenarioText(text)) {
      const scenario = scenarioIn(text, 'It');
      if (scenario instanceof InputError) throw new InputError(`${name} was not loaded. ${scenario.message}`);
      onScenario(scenario, name);
    } else {
      requireUseful(text, name, useDrafts.getState().pasted);
      replace(text);
    }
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
        {replaced !== undefined && (
          <button onClick={() => replace(replaced)}>Bring back the earlier text</button>
        )}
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
