/** The stage in its frame: a canvas whose objects can be picked with the pointer or the keyboard. */
import {
  useEffect,
  useId,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import type { Choice } from '../../picture/frame';
import type { Target } from '../../picture/stage/sheet';
import type { Picture } from '../../picture/studio';
import { useLab, useLive } from '../hooks';
import type { LiveState } from '../state';
import { neighbourOf, targetAt, type Reached } from './reach';
import { showPictures } from './screen';

const describe = ({ frame }: LiveState): string => frame?.description ?? 'The machine';

interface Props {
  /** Nothing on it can be picked. */
  readonly still?: boolean;
  /** Gets what is picked, in place of the inspector, and says whether it has used it. */
  readonly onPick?: (choice: Choice) => boolean;
  /** Told where things are, whenever that changes. It must be the same function from one render to the next. */
  readonly onPlaces?: (places: Picture['places']) => void;
  readonly children?: ReactNode;
}

export function Stage({ still, onPick, onPlaces, children }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const reaching = useRef(Promise.resolve<Reached | undefined>(undefined));
  const id = useId();
  const lab = useLab();
  const { store, transport, simulator } = lab;
  const [reached, setReached] = useState<Reached>();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let placed = '';
    const onShown = ({ leastHeight, barestHeight, places }: Picture): void => {
      // The styles choose between these, by whether the page can grow.
      frame.current?.style.setProperty('--least-height', `${leastHeight}px`);
      frame.current?.style.setProperty('--barest-height', `${barestHeight}px`);
      const key = onPlaces ? JSON.stringify([places.save, places.cut]) : '';
      if (key !== placed) onPlaces?.(places);
      placed = key;
    };
    return canvas.current ? showPictures(canvas.current, lab, onShown) : undefined;
  }, [lab, onPlaces]);

  // A worker that has crashed answers with nothing.
  const asked = (): Promise<Target[] | undefined> => simulator.targets();
  const targets = async (): Promise<Target[]> => (await asked()) ?? [];
  const find = async ({ nativeEvent: { offsetX: x, offsetY: y } }: MouseEvent): Promise<Choice | undefined> =>
    targetAt(await targets(), { x, y })?.choice;
  const pick = (choice: Choice | undefined): void => {
    if (choice && onPick?.(choice)) return;
    if (choice?.inspected) transport.pause();
    store.setState(choice ?? { inspected: undefined });
  };
  const point = (event: MouseEvent<HTMLElement>): void => {
    const { style } = event.currentTarget;
    void find(event).then((choice) => (style.cursor = choice ? 'pointer' : ''));
  };
  // Keys queue up, so that none is lost while the worker answers.
  const reach = (
    next: (from: Reached | undefined) => Promise<Reached | undefined> | Reached | undefined,
  ): void => {
    reaching.current = reaching.current.then(next);
    void reaching.current.then(setReached);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey } = event;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      transport.pause();
      reach(async (from) => neighbourOf(await targets(), from?.index ?? -1, key === 'ArrowDown', shiftKey));
    } else if (key === 'Enter') {
      void reaching.current.then((object) => object && pick(object.choice));
    } else if (key === 'Escape') pick(undefined);
    else return;
    event.preventDefault();
  };
  const label = useLive(describe, 1000);
  return (
    <div ref={frame} className="stage-frame">
      <canvas
        ref={canvas}
        className={still ? 'stage still' : 'stage'}
        role="img"
        aria-label={label}
        onClick={(event) => void find(event).then(pick)}
        onMouseMove={point}
      />
      {!still && (
        <div
          className="stage-keys"
          role="application"
          tabIndex={0}
          aria-label="Objects on the stage"
          aria-describedby={id}
          onKeyDown={onKeyDown}
          onBlur={() => reach(() => undefined)}
        >
          {reached && (
            <i
              style={{ left: reached.box.x, top: reached.box.y, width: reached.box.w, height: reached.box.h }}
            />
          )}
          <p>
            <b aria-live="polite">{reached && `${reached.name}, ${reached.index + 1} of ${reached.count}`}</b>{' '}
            <span id={id}>
              ↓ and ↑ go from object to object, with Shift from kind to kind. Enter picks one.
            </span>
          </p>
        </div>
      )}
      {children}
    </div>
  );
}
