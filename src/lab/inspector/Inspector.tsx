/** Beside the stage: why the followed task waits, or whatever the user has clicked. */
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode, type RefObject } from 'react';
import { bringUp } from '../controls/bring-up';
import { GlyphIcon } from '../caption/GlyphIcon';
import type { PageStep } from '../../engine/journey';
import { useLab, useLabState, useLive } from '../hooks';
import { choiceOfThread } from '../../picture/frame';
import { nowIn, type LabState, type LiveState } from '../state';
import type { Run } from '../../analysis/computed-run';
import type { Selection } from '../../picture/frame';
import type { Scene } from '../../picture/scene';
import type { Reason, Why } from '../../picture/words/reason';
import { currentScene } from '../state';
import { plain, wording } from '../../picture/words/sentence';
import { storyOf } from '../../picture/words/story';
import { Words } from '../caption/Words';
import { formatCount } from '../../scenario/format';
import { formatMoment } from '../timeline/geometry';
import { findingOf, legsOf } from './findings';
import { fit } from './fit';

function Line({
  reason,
  ahead,
  children,
}: {
  readonly reason: Reason;
  readonly ahead?: boolean;
  readonly children: ReactNode;
}): ReactNode {
  const lab = useLab();
  const { setting, text, note } = reason;
  return (
    <li data-ahead={ahead ? '' : undefined}>
      <GlyphIcon glyph={reason.glyph} />
      <p>
        <Words sentence={text} icons={false} />
        {note && <small>{note}</small>}
        {setting && (
          <button className="governed" title={`Bring up ${setting}`} onClick={() => bringUp(lab, setting)}>
            <code>{setting}</code>
          </button>
        )}
      </p>
      {children}
    </li>
  );
}

/** The same scene gives the very same answer, so that React has nothing to do. */
const stories = new WeakMap<Scene, Why | undefined>();

function why(live: LiveState, state: LabState): Why | undefined {
  const scene = currentScene(live, state);
  const { inspected } = state;
  if (!scene) return undefined;
  if (inspected && inspected.kind !== 'page') return findingOf(scene, inspected);
  if (!stories.has(scene)) stories.set(scene, storyOf(scene).why);
  return stories.get(scene);
}

/** The chain explains the caption, so it changes in the same frame. */
const said = ({ frame }: LiveState): string | undefined => frame && wording(frame.caption);

function Chain({ section }: { readonly section: RefObject<HTMLElement | null> }): ReactNode {
  const { store } = useLab();
  const chain = useLive(why, 750, said);
  const words = chain?.reasons.map(({ text, note }) => [plain(text), note]).join();
  useLayoutEffect(() => {
    if (section.current) fit(section.current, store.getState().playing);
  }, [section, store, words]);
  const inspect = (more: Selection): void =>
    store.setState(({ run }) =>
      run && more.kind === 'thread' ? choiceOfThread(run, more.thread) : { inspected: more },
    );
  return (
    <>
      <h2>{chain?.question ?? 'Nothing is running.'}</h2>
      <ol>
        {chain?.reasons.map((reason, index) => {
          const { more } = reason;
          return (
            <Line key={index} reason={reason}>
              {more && (
                <button
                  className="quiet more"
                  aria-label={`Inspect the ${more.kind}: ${plain(reason.text)}`}
                  title={`Inspect this ${more.kind}`}
                  onClick={() => inspect(more)}
                >
                  ›
                </button>
              )}
            </Line>
          );
        })}
      </ol>
    </>
  );
}

const playhead = (live: LiveState, { run }: LabState): number => nowIn(run, live);

function Journey({
  run,
  page,
}: {
  readonly run: Run;
  readonly page: Extract<Selection, { kind: 'page' }>;
}): ReactNode {
  const { simulator, feed, transport } = useLab();
  const nowNs = useLive(playhead, 200);
  const [found, setFound] = useState<{ run: Run; page: Selection; steps: PageStep[] }>();
  useEffect(() => {
    void feed
      .withoutDetails(() => simulator.journey(run.id, page.file, page.block, page.atNs))
      .then((steps) => steps && setFound({ run, page, steps }));
  }, [run, page, simulator, feed]);
  const steps = found?.run === run && found.page === page ? found.steps : undefined;
  return (
    <>
      <h2>
        The journey of page {formatCount(page.block)} of {page.owner}
      </h2>
      {!steps?.length && (
        <p className="consequence">{steps ? 'Nothing writes to it in this run.' : 'Following it…'}</p>
      )}
      <ol>
        {legsOf(run, steps ?? []).map((leg, index) => (
          <Line key={index} reason={leg} ahead={leg.atNs > nowNs}>
            <button className="quiet" title="Go there" onClick={() => transport.seek(leg.atNs)}>
              {formatMoment(leg.atNs, run.endNs < 1e9 ? 1e3 : 1e6)}
            </button>
          </Line>
        ))}
      </ol>
    </>
  );
}

export function Inspector(): ReactNode {
  const { store } = useLab();
  const section = useRef<HTMLElement>(null);
  const inspected = useLabState((state) => state.inspected);
  const run = useLabState((state) => state.run);
  const playing = useLabState((state) => state.playing);
  useEffect(() => {
    // On a narrow screen it is then fixed to the window.
    if (inspected && !store.getState().guest && matchMedia('(width >= 900px)').matches)
      section.current?.scrollIntoView({ block: 'nearest' });
  }, [inspected, store]);
  useEffect(() => {
    const panel = section.current;
    if (!panel) return;
    // It also reports at once, so each new run starts with everything shown.
    const resizing = new ResizeObserver(() => fit(panel, false));
    resizing.observe(panel);
    return () => resizing.disconnect();
  }, [run]);
  return (
    <section
      ref={section}
      className="why"
      aria-label="Why"
      aria-live={inspected && !playing ? 'polite' : undefined}
      data-open={inspected ? '' : undefined}
    >
      {inspected && (
        <button
          className="quiet close"
          aria-label="Stop inspecting"
          onClick={() => store.setState({ inspected: undefined })}
        >
          ×
        </button>
      )}
      {run && inspected?.kind === 'page' ? (
        <Journey run={run} page={inspected} />
      ) : (
        <Chain section={section} />
      )}
      {!inspected && <p className="hint">Click a thread, a page, a request or a lane to inspect it.</p>}
    </section>
  );
}
