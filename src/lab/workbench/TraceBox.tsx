/** Takes a real kernel's ftrace, reads it in a worker, and lays it over the timeline. */
import { proxy, wrap } from 'comlink';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useLab, useLabState } from '../hooks';
import { formatBytes, formatCount, formatSeconds, plural } from '../../scenario/format';
import { LIMITS } from '../../scenario/limits';
import { FileButton, takingFiles } from './FileButton';
import { messageOf } from './files';
import type { TraceReader } from './trace-worker';

export function TraceBox({ dropped }: { readonly dropped?: File }): ReactNode {
  const { store } = useLab();
  const shown = useLabState((state) => state.realTrace);
  const [chosen, choose] = useState<File>();
  const [state, setState] = useState<{ share?: number; problem?: string }>({});
  // The shift as it is spelt while it is typed, such as "" or "1.0".
  const [typed, setTyped] = useState<string>();
  const taken = useRef<File>(undefined);
  useEffect(() => {
    const file = dropped !== taken.current ? dropped : chosen;
    taken.current = dropped;
    if (!file) return;
    // The worker holds the large library that names encodings, so it is fetched only now.
    const started = import('./trace-worker?worker&inline').then((loaded) => new loaded.default());
    const stop = (): void =>
      void started.then(
        (worker) => worker.terminate(),
        () => undefined,
      );
    const reading =
      file.size > LIMITS.traceBytes
        ? Promise.reject(
            new Error(
              `The limit for a trace is ${formatBytes(LIMITS.traceBytes)}, and this has ${formatBytes(file.size)}.`,
            ),
          )
        : started.then((worker) =>
            wrap<TraceReader>(worker)(
              file,
              proxy((bytes: number) => setState({ share: bytes / file.size })),
            ),
          );
    reading
      .then(
        (trace) => {
          store.setState({ realTrace: { trace, shiftS: 0 } });
          setState({});
        },
        (error: unknown) => setState({ problem: messageOf(error) }),
      )
      .finally(stop);
    return stop;
  }, [chosen, dropped, store]);
  return (
    <section aria-label="A real trace" {...takingFiles(choose)}>
      <h3>A real trace</h3>
      <p className="consequence">
        Drop in ftrace text with the writeback tracepoints, gzipped or not. Its dirty level, rate limits and
        pauses are drawn in grey over the simulation’s.
      </p>
      <div className="buttons">
        <FileButton onFile={choose}>Open a trace</FileButton>
        {shown && <button onClick={() => store.setState({ realTrace: undefined })}>Take it away</button>}
      </div>
      {state.share !== undefined && <progress aria-label="Reading the trace" value={state.share} />}
      {state.problem && (
        <p className="refusal" role="alert">
          {state.problem}
        </p>
      )}
      {shown && (
        <div className="fields">
          <p role="status">
            {shown.trace.name}: {formatSeconds(shown.trace.durationS)}, {formatCount(shown.trace.lines)}{' '}
            lines, {plural(shown.trace.pauseCount, 'pause')}.
          </p>
          <label>
            Move it later by, in seconds
            <input
              type="number"
              step="any"
              value={typed !== undefined && Number(typed) === shown.shiftS ? typed : shown.shiftS}
              onChange={({ target }) => {
                setTyped(target.value);
                store.setState({ realTrace: { ...shown, shiftS: Number(target.value) } });
              }}
            />
          </label>
        </div>
      )}
    </section>
  );
}
