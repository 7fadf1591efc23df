/** Keeps the address bar and the lab in step. Every edit is one entry of the history. */
import { linkOf, type Lab } from '../lab/lab';
import { attempt, salvage } from '../scenario/edit';
import { InputError } from '../scenario/input-error';
import { checkLink, parseLink, writeLink, type Link } from '../scenario/link';
import { isAtLab } from './routes';

/** Browsers ignore a page that rewrites its address much more often than this. */
const REWRITE_MS = 350;
/** Each rewrite costs several frames a millisecond or more. */
const WHILE_PLAYING_MS = 5000;
/** So it also waits until the picture of a jump has come. */
const SETTLE_MS = 100;

/** The link in the address bar, or what can be opened in its place and why. */
export function readAddress(): [link: Link, problem?: string] {
  const link = attempt(() => checkLink(parseLink(location.hash)));
  return link instanceof InputError ? [salvage(location.hash), link.message] : [link];
}

export function followAddress(lab: Lab): void {
  let timer: number | undefined;
  // The link that has just been opened counts as written, so no rewrite holds up the first picture.
  let writtenAt = performance.now();

  function write(method: 'pushState' | 'replaceState'): void {
    window.clearTimeout(timer);
    timer = undefined;
    // A refused link stays as it is until the user has moved on, so that it can be mended.
    if (lab.store.getState().linkProblem || !isAtLab()) return;
    const url = location.href.replace(/#.*$/s, '') + writeLink(linkOf(lab));
    if (method === 'replaceState' && url === location.href) return;
    writtenAt = performance.now();
    history[method](null, '', url);
  }

  function writeSoon(): void {
    const waitMs = lab.store.getState().playing ? WHILE_PLAYING_MS : REWRITE_MS;
    timer ??= window.setTimeout(
      () => write('replaceState'),
      Math.max(writtenAt + waitMs - performance.now(), SETTLE_MS),
    );
  }

  lab.store.subscribe((state, before) => {
    if (state.edits !== before.edits) write('pushState');
    else if ((before.editing && !state.editing) || (before.playing && !state.playing)) write('replaceState');
    else if (state.details !== before.details) write('replaceState');
    else writeSoon();
  });
  lab.live.subscribe(writeSoon);
}
