/** Threads are circles: dark while they work, and otherwise ringed by their wait as it drains. */
import { sharesOf, type Actor, type ThreadState } from '../actor';
import type { Glyph } from '../draw/glyphs';
import { around, clamp, type Point } from '../draw/pen';
import { choiceOfThread } from '../frame';
import type { Moment } from '../stage/figure';
import type { Sheet } from '../stage/sheet';

export const BADGES: Record<ThreadState, Glyph | undefined> = {
  paused: 'paused',
  waiting_io: 'waiting-io',
  runnable: 'waiting-io',
  waiting_lock: 'waiting-lock',
  spinning: 'waiting-lock',
  unborn: undefined,
  running: undefined,
  sleeping: undefined,
  finished: undefined,
};

/** How much of the ring is left: of this sleep, or the share of the time that is spent in this state. */
function ringShare({ thread, state, averaged }: Actor, nowNs: number): number {
  if (averaged)
    return state === 'sleeping' ? 0 : (sharesOf(thread).find(([other]) => other === state)?.[1] ?? 0);
  if (thread.until_ns > thread.since_ns)
    return (thread.until_ns - nowNs) / (thread.until_ns - thread.since_ns);
  return BADGES[state] ? 1 : 0;
}

export function drawBadge(sheet: Sheet, glyph: Glyph, at: Point, size: number): void {
  sheet.circle(at, size / 2 + 2, { fill: 'page' });
  sheet.square({ ...at, size }, { glyph });
}

export function drawThread(
  { sheet, scene, threadLabel }: Moment,
  actor: Actor,
  letters: string,
  at: Point,
  radius: number,
): void {
  const state = scene.cut ? 'finished' : actor.streaming ? 'running' : actor.state;
  const badge = BADGES[state];
  const working = state === 'running';
  const absent = state === 'unborn' || state === 'finished';
  sheet.circle(at, radius, {
    fill: working ? 'text' : 'panel',
    stroke: working ? 'text' : 'outline',
    width: 2,
    dash: absent ? [3, 5] : undefined,
  });
  if (!absent && !working)
    sheet.ring(at, radius, ringShare(actor, scene.nowNs), {
      stroke: badge ? 'waiting' : 'text',
      width: Math.max(radius / 7, 3),
      dash: state === 'spinning' ? [radius / 5, radius / 3.2] : undefined,
    });
  sheet.text([[letters]], at, {
    size: radius * 0.66,
    align: 'center',
    colour: working ? 'page' : absent ? 'muted' : 'text',
  });
  if (badge)
    drawBadge(
      sheet,
      badge,
      { x: at.x + radius * 0.76, y: at.y + radius * 0.76 },
      clamp(radius * 0.66, 14, 30),
    );
  sheet.target(
    around(at, 2 * radius),
    threadLabel(actor).title,
    choiceOfThread(scene.run, actor.thread.thread),
  );
}
