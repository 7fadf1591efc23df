/** The keyboard. Keys are physical, so W, A, S and D keep their places on any layout. */
import type { Lab } from '../lab/lab';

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
    act: ({ transport }, index) => transport.step(index === 1),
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
function isTaken({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('dialog, select, textarea, input:not([type=range], [type=checkbox])')) return true;
  if (target.matches('[type=range]')) return /^(Arrow|Home|End)/.test(code);
  return code === 'Space' && target.matches('button, summary, [type=checkbox]');
}

export function handleKey(lab: Lab, event: KeyboardEvent): void {
  const shortcut = SHORTCUTS.find(({ codes }) => codes.includes(event.code));
  if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  event.preventDefault();
  shortcut.act(lab, shortcut.codes.indexOf(event.code), event.shiftKey);
}
