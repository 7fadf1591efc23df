/** Follows a thread's wait, through the threads that it waits for, to the cost that dominates at the device. */
import type { Member } from '../../engine/abi';
import { formatNs, plural } from '../../scenario/format';
import { liveSpell, type Cause, type Spell, type ThreadState } from '../actor';
import type { Glyph } from '../draw/glyphs';
import { askParts, lockOf, wordsFor } from '../parts';
import type { Telling } from '../parts/part';
import { deviceNumbered, isRevealed, isSyncing, type DeviceScene, type Scene } from '../scene';
import { atRate, perRequest } from './cost';
import { actorName, groupNameOf } from './names';
import { percent, theDevice } from './phrases';
import { settingAmong, type Reason } from './reason';
import { groupOf, tell, whoIs } from './requests';
import { named, plain, say, term, type Sentence } from './sentence';

const LINKS_MAX = 5;

/** The spell that the scene shows. A thread that is not on the stage has only its present one. */
export function spellOf({ actors, view }: Scene, thread: number | undefined): Spell | undefined {
  const wait = view.view_wait.find((row) => row.thread === thread);
  return actors.find((actor) => actor.thread.thread === thread)?.spell ?? (wait && liveSpell(wait));
}

const inCall = ({ call }: Spell): string => (call === 'none' ? '' : ` in ${call}()`);

/** What a thread does, to follow its name. */
export const DEEDS: Record<ThreadState, { glyph: Glyph; deed: (spell: Spell) => Sentence }> = {
  unborn: { glyph: 'clean', deed: () => say`has not started` },
  running: { glyph: 'clean', deed: () => say`is running` },
  runnable: { glyph: 'waiting-io', deed: () => say`${term('waits', 'waiting-io')} for a CPU` },
  spinning: { glyph: 'waiting-lock', deed: () => say`${term('spins', 'waiting-lock')} on a lock` },
  paused: {
    glyph: 'paused',
    deed: ({ repeated }) => say`is ${term('paused', 'paused')}${repeated ? ' again and again' : ''}`,
  },
  waiting_io: { glyph: 'waiting-io', deed: (spell) => say`${term('waits', 'waiting-io')}${inCall(spell)}` },
  waiting_lock: {
    glyph: 'waiting-lock',
    deed: (spell) => say`${term('waits', 'waiting-lock')}${inCall(spell)}`,
  },
  sleeping: { glyph: 'clean', deed: () => say`is asleep` },
  finished: { glyph: 'clean', deed: () => say`has finished` },
};

/** How long a spell lasts, or how much of the time such spells take. */
export function extentOf(
  { view, nowNs, spanNs }: Scene,
  { thread, state, call, live, repeated, share, usualNs }: Spell,
): string {
  if (live && live.until_ns >= 0) return `${formatNs(live.until_ns - nowNs)} to go`;
  if (state === 'paused' && repeated) return `${percent(share)} of the time, ${formatNs(usualNs)} each`;
  const now = view.view_wait.find((row) => row.thread === thread);
  const inOneCall = call !== 'none' && now?.call === call && (live ?? nowNs - now.call_since_ns > spanNs);
  const sinceNs = inOneCall && state !== 'spinning' ? now.call_since_ns : live?.since_ns;
  if (sinceNs !== undefined)
    return sinceNs < nowNs ? `${formatNs(nowNs - sinceNs)} so far` : 'from this instant';
  return repeated ? `${percent(share)} of the time` : `about ${formatNs(usualNs)} each time`;
}

/** A lock is not a device, and some waits are for any device. Then the thread's own stands in, or the busiest. */
function deviceFor(scene: Scene, spell: Spell): DeviceScene | undefined {
  const own = scene.view.view_wait.find(({ thread }) => thread === spell.thread)?.device ?? -1;
  return (
    deviceNumbered(scene, lockOf(spell) || spell.rule === 'none' ? own : spell.cause_object) ??
    deviceNumbered(scene, own) ??
    scene.devices.find(({ writing }) => writing) ??
    scene.devices[0]
  );
}

const taskOf = ({ run }: Scene, thread: number): number => run.report.report_thread[thread]?.task ?? -1;

/** A cause as a link. `thread` is the one whose settings bear on it. */
export function causeLink(
  scene: Scene,
  cause: Cause,
  telling: Telling,
  device: DeviceScene | undefined,
  thread: number,
  lead = 'because',
): Reason {
  const { glyph, mark, settings } = wordsFor(cause);
  const lock = lockOf(cause);
  return {
    glyph,
    rule: cause.rule,
    text: say`${lead} ${telling.line ?? telling.because}`,
    note: !mark || isRevealed(scene, mark) ? telling.note : undefined,
    setting: settingAmong(
      scene,
      telling.settings ?? settings,
      device,
      taskOf(scene, thread),
      groupNameOf(scene.run, thread),
    ),
    gist: telling.gist,
    more: lock && { kind: 'lock', lock },
  };
}

/** Why a device does not get on faster. */
export function deviceReasons(scene: Scene, device: DeviceScene, op: Member<'op'>): readonly Reason[] {
  return (
    askParts((part) => part.slowness?.(scene, device, op)) ?? [
      perRequest(scene, device, op, [
        'each request',
        'DEVICE.latency',
        'DEVICE.page_time',
        'DEVICE.max_request',
      ]) ?? atRate(scene, device, op),
    ]
  );
}

/** If the queue in which a thread's request waits is mostly another task's. */
function crowdLink(scene: Scene, { live }: Spell, device: DeviceScene, client: number): Reason[] {
  const { run, view } = scene;
  const { requests, row } = device;
  const own = view.view_awaited.find(({ id }) => id === live?.request);
  const others = requests.filter(({ task }) => task >= 0 && task !== client);
  const typical = others[Math.floor(others.length / 2)];
  const served = own && own.started_ns >= 0 && (own.task === client || own.task < 0);
  if (!typical || served || others.length < 3 || others.length <= requests.length / 2) return [];
  const crowd = say`${named(run.scenario.tasks[typical.task]?.name ?? 'another task')}’s ${term(`${typical.op}s`, typical.op === 'read' ? 'reading' : 'writing')}`;
  return [
    {
      glyph: 'waiting-io',
      text: say`because it queues with ${crowd}`,
      note: `${plural(row.writes_held + row.reads_held, 'request')}, sent because ${plain(tell(run, typical).because)}`,
      gist: say`the queue for ${theDevice(run, row.device)} is crowded with ${crowd}`,
      setting: settingAmong(scene, ['DEVICE.queue_slots'], device),
      more: { kind: 'request', request: typical, atNs: scene.nowNs },
    },
  ];
}

function tellSpell(scene: Scene, spell: Spell, cause: Cause, device: DeviceScene | undefined): Telling {
  const holder = spell.live?.next ?? -1;
  return tell(scene.run, cause, {
    who: whoIs(scene.run, spell.thread),
    group: groupOf(scene.run, spell.thread),
    call: spell.call,
    ...(holder >= 0 && { other: whoIs(scene.run, holder) }),
    ...(device && { device: theDevice(scene.run, device.row.device) }),
  });
}

/** The links from a spell's cause onwards. `before` are the threads that wait for this one. */
function linksFrom(scene: Scene, spell: Spell, before: readonly number[]): Reason[] {
  const { run } = scene;
  const words = wordsFor(spell);
  const device = deviceFor(scene, spell);
  const link = causeLink(scene, spell, tellSpell(scene, spell, spell, device), device, spell.thread);
  const { links = [], thread, op, own, sent } = words.onward(scene, spell, device);
  const head: Reason[] = [
    before.length === 0
      ? link
      : {
          ...link,
          gist: undefined,
          note: `${actorName(run, spell.thread)} ${words.brief}`,
          more: { kind: 'thread', thread: spell.thread },
        },
    ...links,
  ];
  const gate = device && op === 'write' && askParts((part) => part.gate?.(scene, spell, device));
  if (gate) return [...head, gate];
  const next = spellOf(scene, thread);
  if (
    next &&
    next.rule !== 'none' &&
    next.rule !== 'no_work' &&
    ![...before, spell.thread].includes(next.thread)
  )
    return [...head, ...linksFrom(scene, next, [...before, spell.thread])];
  if (!op || !device) return head;
  const sending = sent && tell(run, sent);
  // The journal queues on behalf of the task that waits for it.
  const client = taskOf(scene, spell.thread === device.journal?.thread ? (before[0] ?? -1) : spell.thread);
  const isFirstOrJournal = before.length === 0 || spell.thread === device.journal?.thread;
  const crowd = own && isFirstOrJournal && client >= 0 ? crowdLink(scene, spell, device, client) : [];
  return [
    // A request that has yet to be served is held up by the crowd, whatever it will then cost.
    ...(crowd.length > 0 && spell.rule === 'cache_flush'
      ? head.map((one) => ({ ...one, gist: undefined }))
      : head),
    ...(sending ? [causeLink(scene, sent, sending, device, spell.thread, 'sent because')] : []),
    ...crowd,
    ...deviceReasons(scene, device, crowd[0]?.more?.kind === 'request' ? crowd[0].more.request.op : op),
  ];
}

export interface Chain {
  readonly reasons: readonly Reason[];
  /** The heart of it, to follow "because". */
  readonly gist: Sentence;
}

/** Keeps the start and the end. In between, links that are not the heart of the matter go first. */
export function shortened(reasons: readonly Reason[]): readonly Reason[] {
  if (reasons.length <= LINKS_MAX) return reasons;
  const spare = reasons.findLastIndex(({ gist }, index) => !gist && index > 1 && index < reasons.length - 1);
  return shortened(reasons.filter((_, index) => index !== (spare < 0 ? reasons.length - 2 : spare)));
}

export function chainOf(scene: Scene, spell: Spell): Chain {
  const { glyph, deed } = DEEDS[spell.state];
  const device = deviceFor(scene, spell);
  const text = spell.state === 'paused' ? say`The kernel ${term('pauses')} it` : say`It ${deed(spell)}`;
  const links = linksFrom(scene, spell, []);
  // What set a thread to work says why it waits for a device at all, so that comes first. A read needs no excuse.
  const work = { ...spell, rule: spell.work };
  const telling =
    spell.work !== 'none' && spell.call !== 'read' && !(isSyncing(spell) && spell.rule === 'journal_commit')
      ? { ...tellSpell(scene, spell, work, device), note: undefined }
      : undefined;
  const reasons = shortened([
    { glyph, text, note: extentOf(scene, spell) },
    ...(telling && !(isSyncing(spell) && spell.rule !== 'queue_full')
      ? [causeLink(scene, work, telling, device, spell.thread)]
      : []),
    ...links,
  ]);
  return {
    reasons,
    gist:
      reasons.find(({ gist }) => gist)?.gist ?? (telling ?? tellSpell(scene, spell, spell, device)).because,
  };
}
