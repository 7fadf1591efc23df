/** The crash strip: what a cut leaves at each moment. Dragging the bolt cuts the power, and the axis only scrubs. */
import {
  memo,
  useEffect,
  useRef,
  useState,
  type CSSProperties,
  type HTMLAttributes,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { useStore } from 'zustand';
import type { PacedRun } from '../../analysis/computed-run';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { Icon } from '../../lab/controls/Icon';
import { useLabState } from '../../lab/hooks';
import { textIn } from '../../scenario/crash/language';
import { formatSeconds } from '../../scenario/format';
import { marksOf, nsOfShare, shareAt, spansOf } from './axis';
import { briefly, filesText, momentText, namesIn, oddityOf } from './contents';
import { useBench, useCrash } from './hooks';
import type { Stretch } from './judge';
import { busyIn, isFresh, trialIn } from './state';

const roughly = (seconds: number): string => formatSeconds(Number(seconds.toPrecision(2)));
const nsOf = (seconds: number): number => Math.round(seconds * 1e9);

/** The room that a file's name and contents take, and the least that a stretch can be seen in. */
const [FILE_PX, STRETCH_PX] = [92, 3];

const across = (run: PacedRun, fromNs: number, toNs: number): CSSProperties => ({
  left: `${100 * shareAt(run, fromNs)}%`,
  width: `${100 * (shareAt(run, toNs) - shareAt(run, fromNs))}%`,
});

function Outcome({
  stretch: { files, faulty, fromS, toS },
  px,
}: {
  readonly stretch: Stretch;
  readonly px: number;
}): ReactNode {
  const names = namesIn(files, faulty);
  const shown = names.slice(0, Math.floor((px - 30) / FILE_PX));
  const [first] = names;
  return (
    <>
      {px >= 22 && <GlyphIcon glyph={faulty.length > 0 ? 'lost' : 'durable'} />}
      {shown.length === 0 && px >= 60 && (
        <b className="brief">{first === undefined ? 'no files' : briefly(textIn(files, first))}</b>
      )}
      {shown.map((name) => {
        const text = textIn(files, name);
        // The stretch's length is said once, after the last file that it is about.
        const long =
          name === shown.findLast((one) => faulty.includes(one)) && px >= 110 + shown.length * FILE_PX;
        return (
          <span key={name}>
            <code>{name}</code>
            <b>
              {oddityOf(text) || briefly(text) !== text
                ? briefly(text)
                : Array.from(text, (letter, at) => <i key={at}>{letter}</i>)}
              {long && `${oddityOf(text) ? ',' : ''} for ${roughly(toS - fromS)}`}
            </b>
          </span>
        );
      })}
    </>
  );
}

const Stretches = memo(function Stretches({
  run,
  strip,
  width,
}: {
  run: PacedRun;
  strip: readonly Stretch[];
  width: number;
}) {
  const pxOf = ({ fromS, toS }: Stretch): number =>
    width * (shareAt(run, nsOf(toS)) - shareAt(run, nsOf(fromS)));
  return strip
    .filter((stretch) => stretch.faulty.length > 0 || pxOf(stretch) >= STRETCH_PX)
    .map((stretch) => (
      <div
        key={stretch.fromS}
        className={`stretch ${stretch.faulty.length > 0 ? 'bad' : 'good'}`}
        style={across(run, nsOf(stretch.fromS), nsOf(stretch.toS))}
      >
        <Outcome stretch={stretch} px={pxOf(stretch)} />
      </div>
    ));
});

const Axis = memo(function Axis({ run, width }: { run: PacedRun; width: number }) {
  return (
    <>
      {spansOf(run).map(({ fromNs, toNs, wait }) => (
        <div key={fromNs} className={wait ? 'span wait' : 'span'} style={across(run, fromNs, toNs)}>
          {width * (shareAt(run, toNs) - shareAt(run, fromNs)) >= 46 && (
            <span>{roughly((toNs - fromNs) / 1e9)}</span>
          )}
        </div>
      ))}
      {marksOf(run, width).map(({ ns, name, x }) => (
        <div key={`${ns} ${name}`} className="mark" style={{ left: x }}>
          {name}
          <small>{momentText(ns / 1e9)}</small>
        </div>
      ))}
    </>
  );
});

const KEY_SHARES: Readonly<Record<string, number>> = {
  ...{ ArrowLeft: -0.01, ArrowDown: -0.01, ArrowRight: 0.01, ArrowUp: 0.01 },
  ...{ Home: -1, End: 1 },
};

/** What makes an element a slider over the run. Page Up and Page Down go from outcome to outcome. */
function sliding(
  run: PacedRun,
  strip: readonly Stretch[],
  nowNs: () => number,
  move: (ns: number) => void,
): HTMLAttributes<HTMLElement> {
  const follow = ({ currentTarget, clientX }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    move(nsOfShare(run, (clientX - left) / width));
  };
  const dragged = (event: PointerEvent): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
  };
  return {
    role: 'slider',
    tabIndex: 0,
    'aria-valuemin': 0,
    'aria-valuemax': run.endNs / 1e9,
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      // A finger may be about to scroll the page.
      if (event.pointerType !== 'touch') follow(event);
    },
    onPointerMove: (event) =>
      (event.pointerType !== 'touch' || Math.abs(event.movementX) > Math.abs(event.movementY)) &&
      dragged(event),
    onPointerUp: dragged,
    onKeyDown(event) {
      const starts = strip.map(({ fromS }) => nsOf(fromS));
      const share = KEY_SHARES[event.key];
      if (share) move(nsOfShare(run, shareAt(run, nowNs()) + share));
      else if (event.key === 'PageUp') move(starts.find((ns) => ns > nowNs()) ?? run.endNs);
      else if (event.key === 'PageDown') move(starts.findLast((ns) => ns < nowNs()) ?? 0);
      else return;
      event.preventDefault();
    },
  };
}

function Tracks({
  run,
  strip,
  width,
}: {
  readonly run: PacedRun;
  readonly strip: readonly Stretch[];
  readonly width: number;
}): ReactNode {
  const { lab, breaker, store } = useBench();
  const cut = useCrash((state) => state.cut);
  const aftermath = useCrash((state) => state.aftermath);
  const ns = useStore(lab.live, ({ playheadNs }) => Math.min(playheadNs, run.endNs));
  const playing = useLabState((state) => state.playing);
  const nowNs = (): number => (store.getState().cut ? breaker.wantedNs : lab.transport.nowNs);
  const stretch = strip.findLast(({ fromS }) => nsOf(fromS) <= ns);
  const { files = {}, faulty = [] } = aftermath ? { ...aftermath.account, ...aftermath } : (stretch ?? {});
  // A screen reader is not told of every frame.
  const toldS = playing ? (stretch?.fromS ?? 0) : ns / 1e9;
  const share = shareAt(run, ns);
  // The stretches are for a drive that keeps order, so a cut that needs more of it is marked apart.
  const beyond = useCrash((state) =>
    state.judged?.breaches.find(({ way, busy }) => way !== 'in-order' && busy === busyIn(state)),
  );
  return (
    <>
      <div
        className="outcomes"
        aria-label="Moment of the power cut"
        aria-valuenow={toldS}
        aria-valuetext={`${momentText(toldS)}, ${faulty.length > 0 ? 'not as expected' : 'as expected'}: ${filesText(files, faulty)}`}
        {...sliding(run, strip, nowNs, (to) => breaker.cutAt(to))}
      >
        <Stretches run={run} strip={strip} width={width} />
        {beyond && (
          <div
            className="beyond"
            style={{ left: `${100 * shareAt(run, nsOf(beyond.witness.at_s))}%` }}
            title={beyond.headline}
          >
            <GlyphIcon glyph="lost" />
          </div>
        )}
        <div
          className={`bolt${cut ? ' off' : ''}${(1 - share) * width < 215 ? ' late' : ''}`}
          style={{ translate: `${share * width}px` }}
        >
          <i>
            <Icon name="bolt" />
          </i>
          <span>
            <b>{cut ? `Power cut at ${momentText(ns / 1e9)}` : momentText(ns / 1e9)}</b>{' '}
            {!cut && (width < 500 ? 'drag to cut' : 'drag to cut the power')}
          </span>
        </div>
      </div>
      <div
        className="axis"
        aria-label="Time, without a cut"
        aria-valuenow={toldS}
        aria-valuetext={momentText(toldS)}
        {...sliding(run, strip, nowNs, (to) => breaker.scrubTo(to))}
      >
        <Axis run={run} width={width} />
      </div>
    </>
  );
}

export function Strip(): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const run = useLabState((state) => state.paced);
  const strip = useCrash((state) => trialIn(state)?.strip);
  const fresh = useCrash(isFresh);
  useEffect(() => {
    const resizing = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (frame.current) resizing.observe(frame.current);
    return () => resizing.disconnect();
  }, []);
  return (
    <div className={fresh ? 'crash-strip' : 'crash-strip old'}>
      <div className="about">
        <h2>Crash strip</h2>
        <p>Your files after a cut at each moment</p>
        <p>
          <b>Time, not to scale.</b> Drag here to scrub.
        </p>
      </div>
      <div className="tracks" ref={frame}>
        {run && strip && <Tracks run={run} strip={strip} width={width} />}
      </div>
    </div>
  );
}
