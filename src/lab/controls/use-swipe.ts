/** Tells a finger that slides a control from one that scrolls the page. */
import { useRef, type DOMAttributes } from 'react';

/** How far a finger must go before its direction is known. */
const SLOP_PX = 8;

/** The handlers go on the control, which must not move while it `mayScroll`. */
export function useSwipe(): { mayScroll: () => boolean; handlers: DOMAttributes<Element> } {
  const start = useRef<{ x: number; y: number }>(undefined);
  const settle = (): void => (start.current = undefined);
  return {
    mayScroll: () => start.current !== undefined,
    handlers: {
      onPointerDownCapture({ pointerType, clientX: x, clientY: y }) {
        start.current = pointerType === 'touch' ? { x, y } : undefined;
      },
      onPointerMoveCapture({ clientX, clientY }) {
        const { x = clientX, y = clientY } = start.current ?? {};
        if (Math.abs(clientX - x) > Math.max(SLOP_PX, Math.abs(clientY - y))) settle();
      },
      // A finger that scrolls has its pointer cancelled, so this one has tapped.
      onPointerUpCapture: settle,
      onTouchEnd: settle,
      onTouchCancel: settle,
    },
  };
}
