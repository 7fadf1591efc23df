/** The program: the examples, the editor with its faults, and the machine that it runs on. */
import { useEffect, useRef, type ReactNode } from 'react';
import { MODES } from '../../analysis/crash/modes';
import { BUSY, type Busy } from '../../analysis/crash/verdict';
import { CRASH_LANGUAGE } from '../../lab/code/crash-language';
import { CodeEditor } from '../../lab/code/editor';
import { isTrace } from '../../scenario/crash/strace';
import { EXAMPLES } from '../../scenario/crash/examples';
import { formatSeconds, plural } from '../../scenario/format';
import type { Bench } from './bench';
import { useBench, useCrash } from './hooks';
import { exampleOf } from './link';
import { busyIn, isFresh, trialIn } from './state';

const NEIGHBOURS: Readonly<Record<Busy, string>> = {
  off: 'Quiet',
  later: 'Others commit soon',
  'at-once': 'Others commit at once',
};

/** A call that takes this long has made the program wait. */
const WAIT_S = 0.005;

/** Keeps the editor's text, faults and marks those of the bench. Returns what ends that. */
function follow({ store, lab }: Bench, editor: CodeEditor): () => void {
  let marked: readonly unknown[] = [];
  const mark = (): void => {
    const state = store.getState();
    const calls = (isFresh(state) && trialIn(state)?.calls) || undefined;
    const seconds = lab.live.getState().playheadNs / 1e9;
    const running = calls?.findLast(({ fromS }) => fromS <= seconds);
    if (marked[0] === calls && marked[1] === running) return;
    marked = [calls, running];
    const marks = calls?.map(({ line, fromS, toS }) => ({
      line,
      running: line === running?.line,
      took: toS - fromS >= WAIT_S ? formatSeconds(Number((toS - fromS).toPrecision(2))) : undefined,
    }));
    editor.mark(marks?.filter(({ running: now, took }) => now || took) ?? []);
  };
  const stops = [
    lab.live.subscribe(mark),
    // The editor may be in the middle of the very change that the store tells of.
    store.subscribe((state, before) =>
      queueMicrotask(() => {
        const { text, read } = store.getState();
        if (state.text !== before.text) editor.setText(text);
        if (state.read !== before.read && read?.text === text) editor.showFaults(read.faults);
        mark();
      }),
    ),
  ];
  return () => stops.forEach((stop) => stop());
}

function Editor(): ReactNode {
  const bench = useBench();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<CodeEditor>(undefined);
  const faults = useCrash(({ read }) => read?.faults);
  useEffect(() => {
    if (!parent.current) return;
    const { text } = bench.store.getState();
    const made = new CodeEditor(parent.current, {
      label: 'Your program',
      language: { ...CRASH_LANGUAGE, isForeign: isTrace },
      text,
      onType: (typed) => bench.type(typed),
      onBrought: (source) => void bench.take(source),
    });
    const stop = follow(bench, (editor.current = made));
    return () => {
      stop();
      made.destroy();
    };
  }, [bench]);
  const [fault, ...others] = faults ?? [];
  return (
    <>
      <div className="code-editor" ref={parent} />
      <div className="fault" role="status" aria-label="Faults">
        {fault && (
          <p className="refusal">
            <button className="textual" onClick={() => editor.current?.goTo(fault)}>
              Line {fault.line}
            </button>
            : {fault.problem} {others.length > 0 && `(${plural(others.length, 'further fault')})`}
          </p>
        )}
      </div>
    </>
  );
}

export function Program({ onBring }: { readonly onBring: () => void }): ReactNode {
  const bench = useBench();
  const example = useCrash(({ text }) => exampleOf(text));
  const mode = useCrash((state) => state.mode);
  const busy = useCrash(busyIn);
  const notes = useCrash((state) => state.notes);
  const skipped = notes?.filter(({ kind }) => kind === 'not-followed').length ?? 0;
  return (
    <>
      <div className="heading-row">
        <h2>Your program</h2>
        <button className="textual" onClick={onBring}>
          Bring a real one
        </button>
      </div>
      <select
        aria-label="Examples"
        value={example?.name ?? ''}
        onChange={({ target }) =>
          bench.load(EXAMPLES.find(({ name }) => name === target.value)?.text.trim() ?? '')
        }
      >
        {!example && <option value="">Your own, or pick an example</option>}
        {EXAMPLES.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <Editor />
      {notes && notes.length > 0 && (
        <details className="trace-notes" open={skipped > 0}>
          <summary>
            {skipped > 0 ? 'Not all of the trace could be followed' : 'What was assumed of the trace'}
          </summary>
          <ul>
            {notes.map(({ line, text }) => (
              <li key={`${line} ${text}`}>
                Line {line} of the trace: {text}
              </li>
            ))}
          </ul>
        </details>
      )}
      <div className="choices">
        <label>
          <b>ext4 mode</b>
          <select className="mono" value={mode} onChange={({ target }) => bench.setMode(target.value)}>
            {MODES.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <small>{MODES.find(({ name }) => name === mode)?.description}</small>
        <label>
          <b>Machine</b>
          <select value={busy} onChange={({ target }) => bench.setBusy(target.value as Busy)}>
            {BUSY.map((name) => (
              <option key={name} value={name}>
                {NEIGHBOURS[name]}
              </option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
}
