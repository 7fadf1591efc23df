import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { Controller } from '../controller/Controller';
import { useCanvas } from '../use-canvas';
import { useLab, useLabState, useLive } from '../hooks';
import type { Lab } from '../lab';
import { clockIn, panelsOf, shownPanel, type LabState, type LiveState } from '../state';
import { roundedFor } from '../transport';
import { formatSeconds } from '../../scenario/format';
import { findPreset } from '../../scenario/presets';
import type { Panel } from '../../scenario/presets/preset';
import { TablesButton } from '../tables/ChartTables';
import { Comparison } from '../tables/Comparison';
import { Diagnosis } from '../tables/Diagnosis';
import { Survivors } from '../tables/Survivors';
import { TraceLog } from '../tables/TraceLog';
import { LockTable, ProfileTable } from '../tables/RangeTables';
import { overviewScale, type Scale } from './geometry';
import { drawOverview } from './overview';
import { laneAt, drawWindow, windowHeight, windowScale } from './window';

/** A press this near the playhead drags it, instead of panning. */
const GRIP_PX = 8;

const offsetIn = (element: Element, clientX: number): number =>
  clientX - element.getBoundingClientRect().left;

function seekTo({ transport }: Lab, x: Scale, pixel: number): void {
  const [fromNs = 0, toNs = 0] = x.domain();
  transport.seek(roundedFor(x.copy().clamp(true).invert(pixel), toNs - fromNs));
}

const playheadSeconds = (live: LiveState, state: LabState): number => clockIn(state, live) / 1e9;

export function Overview(): ReactNode {
  const lab = useLab();
  const canvas = useRef<HTMLCanvasElement>(null);
  useCanvas(canvas, drawOverview);
  const seconds = useLive(playheadSeconds, 1000);
  const endNs = useLabState((state) => state.run?.endNs ?? 0);
  const recorded = useLabState((state) => findPreset(state.recipe.base)?.recorded);
  const scrub = ({ currentTarget, clientX, pointerId }: PointerEvent<HTMLCanvasElement>): void => {
    if (currentTarget.hasPointerCapture(pointerId))
      seekTo(
        lab,
        overviewScale(lab.store.getState(), currentTarget.clientWidth),
        offsetIn(currentTarget, clientX),
      );
  };
  return (
    <canvas
      ref={canvas}
      className={recorded ? 'overview tall' : 'overview'}
      role="slider"
      tabIndex={0}
      aria-label="Playhead, on a chart of unsaved data over the whole run"
      aria-valuemin={0}
      aria-valuemax={endNs / 1e9}
      aria-valuenow={seconds}
      aria-valuetext={formatSeconds(seconds)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        // A finger may be starting to scroll the page.
        if (event.pointerType !== 'touch') scrub(event);
      }}
      onPointerMove={scrub}
      onPointerUp={scrub}
    />
  );
}

/** The wheel or a pinch zooms, and a drag pans. The window is the lab's, so d3 only supplies the differences. */
function listenForZoom(
  canvas: HTMLCanvasElement,
  lab: Lab,
  onPlayhead: (clientX: number) => boolean,
): () => void {
  let last = zoomIdentity;
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .filter((event: Event) => {
      if (event instanceof WheelEvent)
        return (
          Math.abs(event.deltaY) >= Math.abs(event.deltaX) && (event.ctrlKey || !lab.store.getState().guest)
        );
      return event instanceof MouseEvent
        ? event.button === 0 && !onPlayhead(event.clientX)
        : (event as TouchEvent).touches.length > 1;
    })
    .wheelDelta(
      (event: WheelEvent) => -event.deltaY * (event.deltaMode ? 0.1 : 0.005) * (event.ctrlKey ? 4 : 1),
    )
    .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      const x = windowScale(lab.live.getState(), canvas.clientWidth);
      const [left = 0, right = 0] = x.range();
      const ratio = transform.k / last.k;
      const shift = transform.x - last.x * ratio;
      last = transform;
      if (Math.abs(ratio - 1) > 1e-6)
        lab.transport.zoom(
          1 / ratio,
          x
            .copy()
            .clamp(true)
            .invert(shift / (1 - ratio)),
        );
      else lab.transport.pan(-shift / (right - left));
    })
    .on('end', () => {
      last = zoomIdentity;
      select(canvas).property('__zoom', zoomIdentity);
    });
  select(canvas)
    .call(behaviour)
    .on('dblclick.zoom', null)
    .on('wheel.pan', (event: WheelEvent) => {
      if (Math.abs(event.deltaX) <= Math.abs(event.deltaY) || lab.store.getState().guest) return;
      event.preventDefault();
      lab.transport.pan(event.deltaX / canvas.clientWidth);
    });
  return () => void select(canvas).on('.zoom', null).on('.pan', null);
}

function nearPlayhead(lab: Lab, canvas: HTMLCanvasElement, clientX: number): boolean {
  return (
    Math.abs(
      windowScale(lab.live.getState(), canvas.clientWidth)(lab.transport.nowNs) - offsetIn(canvas, clientX),
    ) <= GRIP_PX
  );
}

function ZoomedWindow(): ReactNode {
  const lab = useLab();
  const canvas = useRef<HTMLCanvasElement>(null);
  useCanvas(canvas, drawWindow);
  useEffect(() => {
    const element = canvas.current;
    return element
      ? listenForZoom(element, lab, (clientX) => nearPlayhead(lab, element, clientX))
      : undefined;
  }, [lab]);
  const seek = (element: HTMLCanvasElement, clientX: number): void => {
    lab.transport.holdZoom();
    seekTo(lab, windowScale(lab.live.getState(), element.clientWidth), offsetIn(element, clientX));
  };
  return (
    <canvas
      ref={canvas}
      className="window"
      role="img"
      aria-label="Zoomed window: unsaved data, throughput, pause lengths, and a lane for each thread and device"
      style={{ height: useLabState(windowHeight) }}
      onClick={({ currentTarget, clientX, nativeEvent }) => {
        seek(currentTarget, clientX);
        lab.store.setState((state) => laneAt(state, nativeEvent.offsetY) ?? {});
      }}
      onPointerDown={({ currentTarget, clientX, pointerId }) => {
        if (nearPlayhead(lab, currentTarget, clientX)) currentTarget.setPointerCapture(pointerId);
      }}
      onPointerMove={({ currentTarget, clientX, pointerId, isPrimary }) => {
        if (isPrimary && currentTarget.hasPointerCapture(pointerId)) seek(currentTarget, clientX);
      }}
    />
  );
}

const PANELS: readonly [Panel, label: string, content?: () => ReactNode][] = [
  ['lanes', 'Lanes'],
  ['compare', 'A against B', Comparison],
  ['diagnosis', 'Diagnosis', Diagnosis],
  ['survivors', 'What survived', Survivors],
  ['controller', 'Controller', Controller],
  ['trace', 'Trace', TraceLog],
  ['locks', 'Locks', LockTable],
  ['profile', 'CPU profile', ProfileTable],
];

/** One panel alone. */
export function PanelView({ panel }: { readonly panel: Panel }): ReactNode {
  const height = useLabState(windowHeight);
  const [, label, Content] = PANELS.find(([name]) => name === panel) ?? [];
  return Content ? (
    <section className={`panel ${panel}-panel`} aria-label={label} tabIndex={0} style={{ height }}>
      <Content />
    </section>
  ) : (
    <ZoomedWindow />
  );
}

export function Timeline(): ReactNode {
  const { transport, store } = useLab();
  const panel = useLabState(shownPanel);
  const offered = panelsOf(
    useLabState((state) => state.run),
    useLabState((state) => state.reference !== undefined),
  );
  return (
    <section className="timeline" aria-label="Timeline">
      <Overview />
      <div className="window-frame">
        <div className="panel-bar">
          <div className="panel-tabs" role="group" aria-label="What to show of the window">
            {PANELS.filter(([name]) => offered.includes(name)).map(([name, text]) => (
              <button
                key={name}
                aria-pressed={name === panel}
                onClick={() => store.setState({ panel: name, panelByEnd: false })}
              >
                {text}
              </button>
            ))}
          </div>
          <TablesButton />
          <button aria-label="Zoom in" title="Zoom in (W)" onClick={() => transport.zoom(1 / 3)}>
            +
          </button>
          <button aria-label="Zoom out" title="Zoom out (S)" onClick={() => transport.zoom(3)}>
            −
          </button>
          <button
            aria-label="Fit the whole run"
            title="Fit the whole run (F)"
            onClick={() => transport.fit()}
          >
            Fit
          </button>
        </div>
        <PanelView panel={panel} />
      </div>
    </section>
  );
}
