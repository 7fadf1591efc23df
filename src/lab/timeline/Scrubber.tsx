/** The chart that scrubs. Its curves are drawn once, and the playhead is an element that moves over them. */
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { formatSeconds } from '../../scenario/format';
import { useSwipe } from '../controls/use-swipe';
import { useLab, useLabState, useLive } from '../hooks';
import type { Lab } from '../lab';
import { playheadSeconds, clockIn, hasWindow } from '../state';
import { useCanvas } from '../use-canvas';
import { drawOverview, overviewInputs, overviewScale, plotIn } from './overview';
import { offsetIn, seekTo } from './scrub';

/** Keeps the marks over the plot, at the playhead and the zoomed window. Returns what ends that. */
function moveMarks(canvas: HTMLCanvasElement, { style }: HTMLElement, { store, live }: Lab): () => void {
  let width = 0;
  let x = overviewScale(store.getState(), width);
  const values = new Map<string, string>();
  const set = (name: string, amount: number, unit = 'px'): void => {
    const value = `${amount.toFixed(2)}${unit}`;
    if (values.get(name) !== value) style.setProperty(name, value);
    values.set(name, value);
  };
  const move = (): void => {
    const [state, now] = [store.getState(), live.getState()];
    const [left = 0, right = 0] = x.range();
    const offset = (ns: number): number => x(ns) - left;
    const playhead = Math.round(offset(clockIn(state, now)) * devicePixelRatio) / devicePixelRatio;
    set('--playhead', playhead);
    set('--ahead', 100 - (100 * playhead) / Math.max(right - left, 1), '%');
    set('--from', hasWindow(state) ? offset(now.windowFromNs) : 0);
    set('--to', hasWindow(state) ? offset(now.windowFromNs + now.windowNs) : 0);
  };
  const rescale = (): void => {
    x = overviewScale(store.getState(), width).clamp(true);
    move();
  };
  const resizing = new ResizeObserver(() => {
    width = canvas.clientWidth;
    const { x: left, y: top, w, h } = plotIn({ width, height: canvas.clientHeight });
    Object.entries({ left, top, width: w, height: h }).forEach(([name, px]) => set(name, px));
    rescale();
  });
  resizing.observe(canvas);
  const stops = [store.subscribe(rescale), live.subscribe(move), () => resizing.disconnect()];
  return () => stops.forEach((stop) => stop());
}

export function Scrubber(): ReactNode {
  const lab = useLab();
  const canvas = useRef<HTMLCanvasElement>(null);
  const marks = useRef<HTMLDivElement>(null);
  useCanvas(canvas, drawOverview, overviewInputs);
  useEffect(
    () => (canvas.current && marks.current ? moveMarks(canvas.current, marks.current, lab) : undefined),
    [lab],
  );
  const { mayScroll, handlers } = useSwipe();
  const seconds = useLive(playheadSeconds, 1000);
  const endNs = useLabState((state) => state.run?.endNs ?? 0);
  const veiled = useLabState((state) => state.veiled);
  const scrub = ({ currentTarget, clientX, pointerId }: PointerEvent<HTMLCanvasElement>): void => {
    if (!currentTarget.hasPointerCapture(pointerId) || mayScroll()) return;
    const x = overviewScale(lab.store.getState(), currentTarget.clientWidth);
    seekTo(lab, x, offsetIn(currentTarget, clientX));
  };
  return (
    <div className="scrubber">
      <canvas
        ref={canvas}
        className="overview"
        role="slider"
        tabIndex={0}
        aria-label="Playhead, on a chart of unsaved data over the whole run"
        aria-valuemin={0}
        aria-valuemax={endNs / 1e9}
        aria-valuenow={seconds}
        aria-valuetext={formatSeconds(seconds)}
        {...handlers}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={scrub}
        onPointerUp={scrub}
      />
      <div ref={marks} className="marks" data-veiled={veiled ? '' : undefined}>
        <i className="ahead" />
        <i className="zoomed" />
        <i className="playhead" />
      </div>
    </div>
  );
}
