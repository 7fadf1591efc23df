/** Keeps a canvas sharp and up to date, without React rendering for every frame. */
import { useEffect, type RefObject } from 'react';
import { useLab } from './hooks';
import type { Lab } from './lab';
import { paletteOf, type Palette } from '../picture/draw/palette';
import { Pen } from '../picture/draw/pen';
import type { LabState } from './state';
import { shallow } from 'zustand/shallow';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `draw` must be the same function from one render to the next. With `inputs` it is drawn only when they change. */
export function useCanvas(
  ref: RefObject<HTMLCanvasElement | null>,
  draw: (pen: Pen, size: Size, lab: Lab) => void,
  inputs?: (state: LabState) => unknown[],
): void {
  const lab = useLab();
  useEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext('2d');
    if (!canvas || !context) return;
    let palette: Palette | undefined;
    let size: Size = { width: 0, height: 0 };
    let visible = true;
    let pending = 0;

    const paint = (): void => {
      pending = 0;
      if ((!visible && palette) || size.width === 0) return;
      const [width, height] = [
        Math.round(size.width * devicePixelRatio),
        Math.round(size.height * devicePixelRatio),
      ];
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      palette ??= paletteOf(canvas);
      context.setTransform(width / size.width, 0, 0, height / size.height, 0, 0);
      context.clearRect(0, 0, size.width, size.height);
      draw(new Pen(context, palette), size, lab);
    };
    const repaint = (): void => {
      pending ||= requestAnimationFrame(paint);
    };
    const restyle = (): void => {
      palette = undefined;
      repaint();
    };

    const resizing = new ResizeObserver(([entry]) => {
      size = entry?.contentRect ?? size;
      repaint();
    });
    const scrolling = new IntersectionObserver((entries) => {
      visible = entries.at(-1)?.isIntersecting ?? true;
      repaint();
    });
    const theming = new MutationObserver(restyle);
    const listening = new AbortController();
    resizing.observe(canvas);
    scrolling.observe(canvas);
    theming.observe(canvas.closest('[data-theme]') ?? canvas, { attributeFilter: ['data-theme'] });
    // No animation frame comes between this and the printing.
    const paintForPaper = (): void => {
      [palette, visible] = [undefined, true];
      paint();
    };
    window.addEventListener('beforeprint', paintForPaper, listening);
    document.fonts.addEventListener('loadingdone', restyle, listening);
    // An edit changes the state several times. Its run brings a frame, which is soon enough to draw.
    const awaitsFrame = ({ computing, draft, playing }: LabState): boolean =>
      !playing && (lab.feed.fetchingView || (computing && !draft));
    const stops = [
      lab.store.subscribe((state, before) => {
        if (inputs ? !shallow(inputs(state), inputs(before)) : !awaitsFrame(state)) repaint();
      }),
      lab.live.subscribe(({ frame }, before) => {
        // After a jump all canvases wait for its frame, which drawing would only hold up.
        const jumping = lab.feed.fetchingView && !lab.store.getState().playing;
        if (!inputs && (frame !== before.frame || !jumping)) repaint();
      }),
    ];
    return () => {
      cancelAnimationFrame(pending);
      [resizing, scrolling, theming].forEach((observer) => observer.disconnect());
      listening.abort();
      stops.forEach((stop) => stop());
    };
  }, [ref, draw, lab, inputs]);
}
