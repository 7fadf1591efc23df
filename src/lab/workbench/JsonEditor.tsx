/** The scenario as JSON. It is applied as soon as it is good, and a fault is marked on its line. */
import { useMemo, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { briefly } from '../../scenario/build';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { parseJson } from '../../scenario/json';
import { readScenario } from '../../scenario/read';
import { sameScenario, type Scenario } from '../../scenario/scenario';
import { useDrafts } from './drafts';
import { FileButton, takingFiles } from './FileButton';
import { messageOf, save, textOf } from './files';

const read = (text: string): Scenario | InputError => attempt(() => readScenario(parseJson(text, 'This')));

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
  const { editor } = useLab();
  const scenario = useLabState((state) => state.scenario);
  const draft = useDrafts((state) => state.json);
  const [unreadable, setUnreadable] = useState('');
  const [scroll, setScroll] = useState(0);
  const [timer, setTimer] = useState<number>();
  const [applied, setApplied] = useState<string>();
  const parsed = useMemo(() => (draft === undefined ? undefined : read(draft)), [draft]);
  // Text that was accepted gives way when the scenario is changed by other means.
  const outdated =
    parsed && !(parsed instanceof InputError) && applied === draft && !sameScenario(parsed, scenario);
  const text = draft === undefined || outdated ? JSON.stringify(briefly(scenario), null, 2) : draft;
  const fault = parsed instanceof InputError ? parsed.message : '';
  const line = fault ? lineOfFault(text, fault) : -1;
  const type = (json: string): void => {
    useDrafts.setState({ json });
    setUnreadable('');
    window.clearTimeout(timer);
    const apply = (): void => {
      const result = read(json);
      if (result instanceof InputError) return;
      editor.rebuild(result);
      setApplied(json);
    };
    setTimer(window.setTimeout(apply, 400));
  };
  const openFile = (file: File): void =>
    void textOf(file).then(type, (error: unknown) => setUnreadable(messageOf(error)));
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
          onChange={({ target }) => type(target.value)}
          onBlur={() => fault === '' && applied === draft && useDrafts.setState({ json: undefined })}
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
        <button onClick={() => save('scenario.json', `${text.trimEnd()}\n`)}>Save</button>
        {fault && <button onClick={() => useDrafts.setState({ json: undefined })}>Drop my changes</button>}
      </div>
    </>
  );
}
