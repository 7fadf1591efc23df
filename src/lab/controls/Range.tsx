/** A slider over numbered stops. A finger that scrolls the page across it leaves it alone. */
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { useSwipe } from './use-swipe';

interface Props extends ComponentProps<'input'> {
  readonly stops: number;
  readonly position: number;
  readonly onMove: (position: number) => void;
  /** The default, which gets a tick. */
  readonly usual?: { readonly position: number; readonly title: string };
}

export function Range({ stops, position, onMove, usual, onPointerUp, ...input }: Props): ReactNode {
  const { mayScroll, handlers } = useSwipe();
  /** Where a finger came down. It counts only if that turns out to be a tap. */
  const touched = useRef<number>(undefined);
  const share = (at = 0): number => at / (stops - 1);
  return (
    <div
      className="slider"
      style={{ '--filled': share(position), '--usual': share(usual?.position) } as object}
    >
      {usual && <span className="usual" title={usual.title} />}
      <input
        {...input}
        {...handlers}
        type="range"
        min={0}
        max={stops - 1}
        value={position}
        onChange={({ target }) => {
          touched.current = mayScroll() ? target.valueAsNumber : undefined;
          if (!mayScroll()) onMove(target.valueAsNumber);
        }}
        onPointerDown={() => (touched.current = undefined)}
        onPointerUp={(event) => {
          if (touched.current !== undefined) onMove(touched.current);
          onPointerUp?.(event);
        }}
      />
    </div>
  );
}
