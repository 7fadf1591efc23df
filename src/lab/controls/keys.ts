/** The keyboard. Keys are physical, so W, A, S and D keep their places on any layout. */
import type { Lab } from '../lab';
import { preferences } from '../preferences';

interface Shortcut {
  readonly codes: readonly string[];
  readonly keys: string;
  readonly does: string;
  /** `index` says which of the codes it was. */
  act(lab: Lab, index: number, shift: boolean): void;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { codes: ['Space'], keys: 'Space', does: 'Play or pause', act: ({ transport }) => transport.toggle() },
  {
    codes: ['Comma', 'Period'],
    keys: ', and .',
    does: 'Step back and forward',
    act: ({ transport }, index) => void transport.step(index === 1),
  },
  {
    codes: ['ArrowLeft', 'ArrowRight'],
    keys: '← and →',
    does: 'Scrub by a twentieth of the window; with Shift, of the run',
    act({ transport, live, store }, index, shift) {
      transport.holdZoom();
      transport.seek(
        transport.nowNs +
          ((index === 1 ? 1 : -1) * (shift ? (store.getState().run?.endNs ?? 0) : live.getState().windowNs)) /
            20,
      );
    },
  },
  {
    codes: ['Home', 'End'],
    keys: 'Home and End',
    does: 'Go to the start and the end',
    act: ({ transport, store }, index) => transport.seek(index * (store.getState().run?.endNs ?? 0)),
  },
  {
    codes: ['BracketLeft', 'BracketRight'],
    keys: '[ and ]',
    does: 'Slower and faster',
    act: ({ transport, live }, index) =>
      transport.setSpeed(Number((live.getState().pace.speed * (index === 1 ? 2 : 0.5)).toPrecision(2))),
  },
  {
    codes: ['Digit0'],
    keys: '0',
    does: 'Automatic pace',
    act: ({ transport }) => transport.setSpeed('auto'),
  },
  {
    codes: ['KeyW', 'KeyS'],
    keys: 'W and S',
    does: 'Zoom in and out',
    act: ({ transport }, index) => transport.zoom(index === 0 ? 0.5 : 2),
  },
  {
    codes: ['KeyA', 'KeyD'],
    keys: 'A and D',
    does: 'Pan',
    act: ({ transport }, index) => transport.pan(index === 0 ? -0.2 : 0.2),
  },
  { codes: ['KeyF'], keys: 'F', does: 'Fit the whole run', act: ({ transport }) => transport.fit() },
];

/** Whether the focused control has its own use for the key. */
function isTaken(event: KeyboardEvent): boolean {
  const [[target], { code }] = [event.composedPath(), event];
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return true;
  if (!(target instanceof Element)) return false;
  if (
    target.closest(
      '[role=dialog], [role=menu], [contenteditable], select, textarea, input:not([type=range], [type=checkbox])',
    )
  )
    return true;
  if (target.matches('[type=range]')) return /^(Arrow|Home|End)/.test(code);
  return code === 'Space' && target.matches('button, summary, [type=checkbox]');
}

/** What a presenter's clicker sends: 1 for forward, -1 for back, and 0 for its "blank screen" button. */
export function clickerTurn(event: KeyboardEvent): number | undefined {
  const turn = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1, b: 0, B: 0, '.': 0 }[event.key];
  // A slider that was touched last keeps the focus, and must not swallow the clicker.
  return event.key.startsWith('Page') || !isTaken(event) ? turn : undefined;
}

export function handleKey(lab: Lab, event: KeyboardEvent): void {
  const shortcut = SHORTCUTS.find(({ codes }) => codes.includes(event.code));
  const turn = lab.store.getState().display?.projector ? clickerTurn(event) : undefined;
  if (turn !== undefined) {
    event.preventDefault();
    if (turn === 0) lab.transport.toggle();
    else lab.transport.skip(turn > 0);
    return;
  }
  if (!shortcut || isTaken(event)) return;
  if (event.key.length === 1 && event.code !== 'Space' && !preferences.getState().letterKeys) return;
  event.preventDefault();
  shortcut.act(lab, shortcut.codes.indexOf(event.code), event.shiftKey);
}
