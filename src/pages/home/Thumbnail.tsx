/** A small picture of a lesson's own machine. It is made when it comes into sight. */
import { useEffect, useRef, type ReactNode } from 'react';

export function Thumbnail({ lesson }: { readonly lesson: string }): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const leaving = new AbortController();
    const watching = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watching.disconnect();
      // Without its picture a card still leads to its lesson.
      import('./thumbnails')
        .then(({ showThumbnail }) => showThumbnail(canvas, lesson, leaving.signal))
        .catch(() => undefined);
    });
    watching.observe(canvas);
    return () => {
      watching.disconnect();
      leaving.abort();
    };
  }, [lesson]);
  return <canvas ref={ref} className="thumbnail" aria-hidden="true" />;
}
