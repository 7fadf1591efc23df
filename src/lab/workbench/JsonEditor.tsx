/** The scenario as JSON. Good text is the lab's scenario at once, and a fault is marked on its line. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { briefly } from '../../scenario/build';
import { InputError, quote } from '../../scenario/input-error';
import { sameScenario } from '../../scenario/scenario';
import { useDrafts } from './drafts';
import { FileButton, takingFiles } from './FileButton';
import { isScenarioText, messageOf, save, scenarioIn, textOf } from './files';

/** From 0, or -1: the line that a message names, or the one with the setting that it names. */
function lineOfFault(text: string, message: string): number {
  const lines = text.split('\n');
  const stated = /on line (\d+)/.exec(message)?.[1];
  if (stated) return Number(stated) - 1;
  const name = /^(?:There is no setting )?"?([\w.[\]-]+)/.exec(message)?.[1] ?? '';
  const [owner = '', key = owner] = name.split(/\.(.*)/);
  const find = (word: string, from = 0): number =>
    lines.findIndex((line, index) => index >= from && line.includes(`"${word}"`));
  const part = lines.findIndex((line) => line.replace(/\s/g, '').includes(`"name":"${owner}"`));
  return [find(name), find(key, part), find(key), part].find((line) => line >= 0) ?? -1;
}

export function JsonEditor(): ReactNode {
  const { editor, store } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const draft = useDrafts((state) => state.json);
  const shelved = useDrafts((state) => state.unfinished);
  const [unreadable, setUnreadable] = useState('');
  const [scroll, setScroll] = useState(0);
  const parsed = useMemo(() => draft && scenarioIn(draft.text), [draft]);
  const current = useMemo(() => draft !== undefined && sameScenario(draft.over, scenario), [draft, scenario]);
  const written = useMemo(() => JSON.stringify(briefly(scenario), null, 2), [scenario]);
  const text = draft && current ? draft.text : written;
  const refused = parsed instanceof InputError ? draft?.text : undefined;
  const fault = current && parsed instanceof InputError ? parsed.message : '';
  const unfinished = current ? shelved : (refused ?? shelved);
  const line = fault ? lineOfFault(text, fault) : -1;

  const type = (typed: string, kept: string | undefined): void => {
    const result = scenarioIn(typed);
    if (!(result instanceof InputError)) editor.retype(result);
    useDrafts.setState({ json: { text: typed, over: store.getState().scenario }, unfinished: kept });
    setUnreadable('');
  };
  /** Other text takes the place of what is shown, as an edit of its own. */
  const swap = (other: string, kept: string | undefined): void => {
    editor.release();
    type(other, kept);
    editor.release();
  };
  async function take(file: File): Promise<void> {
    const content = (await textOf(file)).replace(/^\ufeff/, '');
    const result = scenarioIn(content);
    if (!(result instanceof InputError)) editor.load(result);
    // A scenario with a fault is shown, to be mended.
    else if (!isScenarioText(content))
      throw new InputError(
        `${quote(file.name)} is not a scenario, so nothing has changed. Settings and fio jobs go under Import.`,
      );
    swap(content, refused ?? shelved);
  }
  const openFile = (file: File): void =>
    void take(file).catch((error: unknown) => setUnreadable(messageOf(error)));
  return (
    <>
      <div className="json">
        {line >= 0 && <mark style={{ top: 5 + 17 * line - scroll }} />}
        <textarea
          className="code"
          aria-label="The scenario as JSON"
          aria-invalid={fault !== ''}
          wrap="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => type(target.value, unfinished)}
          onBlur={() => editor.release()}
          onScroll={({ currentTarget }) => setScroll(currentTarget.scrollTop)}
          {...takingFiles(openFile)}
        />
      </div>
      {(unreadable || fault) && (
        <p className="refusal" role="alert">
          {unreadable ||
            `${line >= 0 && !fault.includes('on line') ? `Line ${line + 1}: ` : ''}${fault} The last good run is still shown.`}
        </p>
      )}
      <div className="buttons">
        <FileButton onFile={openFile}>Open a file</FileButton>
        <button onClick={() => save('scenario.json', `${text.trimEnd()}\n`)}>
          {fault ? 'Save it as it is' : 'Save'}
        </button>
        {fault && <button onClick={() => useDrafts.setState({ json: undefined })}>Drop my changes</button>}
      </div>
      {unfinished?.trim() && (
        <div className="buttons">
          <span className="consequence">Text that you had not finished was overtaken by another change.</span>
          <button onClick={() => swap(unfinished, fault ? text : undefined)}>Bring it back</button>
          <button
            onClick={() => useDrafts.setState({ unfinished: undefined, json: current ? draft : undefined })}
          >
            Drop it
          </button>
        </div>
      )}
    </>
  );
}
