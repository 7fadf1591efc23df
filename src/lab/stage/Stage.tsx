/** The stage in its frame: a canvas whose objects can be picked with the pointer or the keyboard. */
import { useId, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { useCanvas } from '../use-canvas';
import { useLab, useLabState, useLive } from '../hooks';
import type { Choice, LabState, LiveState } from '../state';
import { currentScene } from '../state';
import { formatBytes } from '../../scenario/format';
import { roomFor } from './layout';
import { painter } from './painter';
import type { Sheet } from './parts';
import { choiceAt, neighbourOf, type Reached } from './reach';
import { threadWords } from './thread-words';

function describe(live: LiveState, state: LabState): string {
  const scene = currentScene(live, state);
  if (!scene) return 'The machine';
  const tasks = scene.tasks.slice(0, 4).map((task) => `${task.name} ${threadWords(scene, task).doing}`);
  const devices = scene.devices
    .slice(0, 4)
    .map(({ name, writing, reading }) => `${name} is ${writing ? 'writing' : reading ? 'reading' : 'idle'}`);
  return `The machine: ${[`${formatBytes(scene.level)} is unsaved`, ...tasks, ...devices].join('; ')}.`;
}

interface Props {
  /** Nothing on it can be picked. */
  readonly still?: boolean;
  /** Gets what is picked, in place of the inspector, and says whether it has used it. */
  readonly onPick?: (choice: Choice) => boolean;
  /** Told the height of the durability line, in pixels. It must be the same function from one render to the next. */
  readonly onGround?: (y: number) => void;
  readonly children?: ReactNode;
}

export function Stage({ still, onPick, onGround, children }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const id = useId();
  const { store, transport } = useLab();
  const room = useLabState(({ scenario }) => roomFor(scenario));
  const [reached, setReached] = useState<Reached>();
  const [{ draw, latest }] = useState(() => {
    let drawn: Sheet | undefined;
    return {
      draw: painter((sheet) => {
        drawn = sheet;
        if (sheet.scene.speed === 0) sheet.pen.context.canvas.dataset.ns = String(sheet.scene.nowNs);
        onGround?.(sheet.layout.groundY * sheet.layout.scale);
      }),
      latest: () => drawn,
    };
  });
  useCanvas(canvas, draw, true);
  const find = ({ nativeEvent }: MouseEvent): Choice | undefined => {
    const sheet = latest();
    return sheet && choiceAt(sheet, { x: nativeEvent.offsetX, y: nativeEvent.offsetY });
  };
  const pick = (choice: Choice | undefined): void => {
    if (choice && onPick?.(choice)) return;
    if (choice?.inspected) transport.pause();
    store.setState(choice ?? { inspected: undefined });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const sheet = latest();
    if (sheet && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      transport.pause();
      setReached(neighbourOf(sheet, reached?.index ?? -1, event.key === 'ArrowDown', event.shiftKey));
    } else if (event.key === 'Enter' && reached) pick(reached.choice);
    else if (event.key === 'Escape') pick(undefined);
    else return;
    event.preventDefault();
  };
  const label = useLive(describe, 1000);
  return (
    <div className={`stage-frame ${room}`}>
      <canvas
        ref={canvas}
        className={still ? 'stage still' : 'stage'}
        role="img"
        aria-label={label}
        onClick={(event) => pick(find(event))}
        onMouseMove={(event) => (event.currentTarget.style.cursor = find(event) ? 'pointer' : '')}
      />
      {!still && (
        <div
          className="stage-keys"
          role="application"
          tabIndex={0}
          aria-label="Objects on the stage"
          aria-describedby={id}
          onKeyDown={onKeyDown}
          onBlur={() => setReached(undefined)}
        >
          {reached && (
            <i
              style={{ left: reached.box.x, top: reached.box.y, width: reached.box.w, height: reached.box.h }}
            />
          )}
          <p>
            <b aria-live="polite">{reached?.words}</b>{' '}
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
