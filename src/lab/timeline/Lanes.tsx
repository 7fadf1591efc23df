/** The zoomed window: lanes and charts that can be zoomed, panned and clicked. */
import { select } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { useEffect, useRef, type ReactNode } from 'react';
import { useCanvas } from '../use-canvas';
import { useLab, useLabState } from '../hooks';
import type { Lab } from '../lab';
import { offsetIn, seekTo } from './scrub';
import { laneAt, drawWindow, windowHeight, windowScale } from './window';

/** A press this near the playhead drags it, instead of panning. */
const GRIP_PX = 8;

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

const drawBriefly: typeof drawWindow = (pen, size, lab) => drawWindow(pen, size, lab, true);

export function Lanes({ brief = false }: { readonly brief?: boolean }): ReactNode {
  const lab = useLab();
  const canvas = useRef<HTMLCanvasElement>(null);
  useCanvas(canvas, brief ? drawBriefly : drawWindow);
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
      aria-label={`Zoomed window: unsaved data, ${brief ? '' : 'throughput, '}pause lengths, and a lane for each thread and device`}
      style={{ height: useLabState((state) => windowHeight(state, brief)) }}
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
