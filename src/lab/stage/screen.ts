/** Keeps the stage's canvas showing the worker's pictures, and tells the feed what they must fit. */
import { paletteOf } from '../../picture/draw/palette';
import { Pen } from '../../picture/draw/pen';
import { paintPicture, type Surface } from '../../picture/easel';
import type { Picture } from '../../picture/studio';
import type { Lab } from '../lab';

/** Beyond this, more pixels cost frames and add nothing that the eye can see. */
const DENSEST = 2;

/** Returns what ends it. */
export function showPictures(
  canvas: HTMLCanvasElement,
  { feed }: Lab,
  onShown: (picture: Picture) => void,
): () => void {
  const context = canvas.getContext('2d');
  let size = { width: 0, height: 0 };
  let visible = true;
  let latest: Picture | undefined;

  const surfaceNow = (): Surface => ({
    ...size,
    density: Math.min(devicePixelRatio, DENSEST),
    palette: paletteOf(canvas),
  });

  function show(picture: Picture, surface: Surface, ns?: number): void {
    const [width, height] = [
      Math.round(surface.width * surface.density),
      Math.round(surface.height * surface.density),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (picture.bitmap) context?.drawImage(picture.bitmap, 0, 0);
    else if (context)
      paintPicture(new Pen(context, surface.palette), picture.shapes ?? [], picture.zoom, surface);
    picture.bitmap?.close();
    if (ns !== undefined) canvas.dataset.ns = String(ns);
    onShown((latest = picture));
  }

  // A browser may squeeze the page to one pixel while it takes a screenshot of all of it. The picture then stays.
  const attach = (): void =>
    feed.setScreen(size.width > 1 && size.height > 0 ? { surface: surfaceNow(), visible, show } : undefined);
  const resizing = new ResizeObserver(([entry]) => {
    const { width, height } = entry?.contentRect ?? size;
    size = { width, height };
    attach();
  });
  const scrolling = new IntersectionObserver((entries) => {
    visible = entries.at(-1)?.isIntersecting ?? true;
    attach();
  });
  const theming = new MutationObserver(attach);
  const listening = new AbortController();
  resizing.observe(canvas);
  scrolling.observe(canvas);
  theming.observe(canvas.closest('[data-theme]') ?? canvas, { attributeFilter: ['data-theme'] });
  // The worker cannot answer between this and the printing, so a still is painted here, in the colours for paper.
  const repaint = (): void => {
    if (latest?.shapes) show({ ...latest, bitmap: undefined }, surfaceNow());
  };
  window.addEventListener('beforeprint', repaint, listening);
  window.addEventListener('afterprint', repaint, listening);
  return () => {
    [resizing, scrolling, theming].forEach((observer) => observer.disconnect());
    listening.abort();
    feed.setScreen(undefined);
  };
}
