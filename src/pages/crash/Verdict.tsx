/** Whether the program is safe, its worst case, and the way to mend it. */
import { useRef, type ReactNode } from 'react';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { useBench, useCrash } from './hooks';
import { isFresh, sameCase } from './state';

const lowered = (sentence: string): string => sentence.charAt(0).toLowerCase() + sentence.slice(1);

function Mended({ onUndo }: { readonly onUndo: () => void }): ReactNode {
  const found = useCrash(({ mending }) => mending?.found);
  return (
    found && (
      <p className="mended">
        {found.outcome === 'mended' ? `The mend: ${lowered(found.summary)}` : found.summary}{' '}
        {found.outcome === 'mended' && (
          <button className="textual" onClick={onUndo}>
            Undo the mend
          </button>
        )}
      </p>
    )
  );
}

export function Verdict({ onModes }: { readonly onModes: () => void }): ReactNode {
  const bench = useBench();
  const judged = useCrash((state) => state.judged);
  const fresh = useCrash(isFresh);
  const faulty = useCrash((state) => sameCase(state.read, state) && !isFresh(state));
  const searching = useCrash(({ mending }) => mending !== undefined && !mending.found);
  const kind = useCrash(({ kindness }) => Boolean(kindness?.length));
  const [worst] = judged?.breaches ?? [];
  const section = useRef<HTMLElement>(null);
  // The button goes with the verdict that it belongs to.
  const keepingFocus = (action: () => void): void => {
    section.current?.focus({ preventScroll: true });
    action();
  };
  const tone = !fresh ? 'stale' : worst ? 'bad' : 'good';
  return (
    <section
      ref={section}
      tabIndex={-1}
      className={`crash-verdict ${tone}`}
      aria-label="Verdict"
      aria-busy={!fresh && !faulty}
    >
      <div role="status">
        {!fresh && (
          <p className="headline">
            {faulty ? (
              <>
                <b>No verdict</b> until the program can be read.
              </>
            ) : (
              <b>Judging…</b>
            )}
          </p>
        )}
        {!fresh && judged && <p>The picture is of the program as it was before.</p>}
        {fresh && judged && (
          <p className="headline">
            <GlyphIcon glyph={worst ? 'lost' : 'durable'} /> <b>{worst ? 'Not safe:' : 'Safe:'}</b>{' '}
            {worst
              ? lowered(worst.headline)
              : judged.stated
                ? 'no power cut breaks what you expect.'
                : 'every power cut leaves each file wholly old or wholly new.'}
          </p>
        )}
        {fresh && <Mended onUndo={() => keepingFocus(() => bench.unmend())} />}
      </div>
      {fresh && kind && (
        <p>
          {worst
            ? 'It would be worse without ext4’s kindness.'
            : 'But it rests on ext4’s kindness, and not on what POSIX promises.'}
        </p>
      )}
      {fresh && worst && (
        <div className="actions">
          <button onClick={() => bench.breaker.showWorst(1)}>Show the worst cut</button>
          <button
            className="filled"
            aria-disabled={searching}
            onClick={() => keepingFocus(() => searching || void bench.mend())}
          >
            {searching ? 'Searching…' : 'Mend it'}
          </button>
        </div>
      )}
      {fresh && (
        <p>
          On this model of ext4.{' '}
          <button className="textual" onClick={onModes}>
            Every mode, and why
          </button>
        </p>
      )}
    </section>
  );
}
