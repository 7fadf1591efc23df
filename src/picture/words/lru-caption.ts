/** Captions and reasons under Linux 2.4. */
import type { Member } from '../../engine/abi';
import { formatBytes, formatCount, formatNs, plural } from '../../scenario/format';
import { deepWalkOf, kibPerSecond, type LruScene, type Player, type Walk } from './lru-scene';
import { bytes, rate, speedOf, threadName, time } from './phrases';
import { deviceNumbered, isSyncing, type Scene, type TaskScene } from '../scene';
import { named, say, term, type Sentence } from './sentence';
import type { Reason } from './chain';
import type { Why } from './why';

const DIRTY = term('dirty', 'dirty');
const WAITS = term('waits', 'waiting-io');
const WRITES = term('writes', 'writing');
const SPIN = term('spin', 'waiting-lock');

const spinnersIn = ({ everyone }: LruScene): Player[] => everyone.filter(({ state }) => state === 'spinning');

function cpusSpin(count: number): Sentence {
  return count === 1
    ? say`One CPU ${term('spins', 'waiting-lock')}`
    : say`${formatCount(count)} CPUs ${SPIN}`;
}

function walking(scene: Scene, lru: LruScene, walk: Walk): Sentence {
  const who = named(threadName(scene, walk.thread));
  const spinners = spinnersIn(lru).length;
  const lead = spinners > 0 ? say`${cpusSpin(spinners)} while ` : '';
  const steps = term(formatCount(walk.steps - walk.taken));
  if (walk.short)
    return say`${lead}${who} goes twice round all ${term(formatCount(walk.listed))} ${DIRTY} buffers, and finds ${walk.taken === 0 ? 'none' : `only ${formatCount(walk.taken)}`} that it wants.`;
  if (walk.device < 0)
    return say`${lead}${who} steps over ${steps} ${DIRTY} buffers that are still in flight.`;
  if (walk.start > 0)
    return say`${lead}${who} goes on from where it stopped, and steps over only ${steps} buffers to find ${formatCount(walk.taken)} of its own.`;
  return walk.repeated
    ? say`${lead}${who} steps over ${steps} ${DIRTY} buffers of other disks again and again, once for every ${formatCount(walk.taken)} of its own.`
    : say`${lead}${who} steps over ${steps} ${DIRTY} buffers of other disks to find ${formatCount(walk.taken)} of its own.`;
}

/** It follows "sent". */
function whySent(rule: Member<'rule'> | undefined): string {
  const reasons: Partial<Record<Member<'rule'>, string>> = {
    early_flush: 'early, because the disk seemed idle',
    expired: 'for their age',
    over_nfract: 'because too much is dirty',
    over_nfract_sync: 'because far too much is dirty',
    launder: 'because memory is short',
  };
  return (rule && reasons[rule]) ?? 'on request';
}

/** The writes that a waiting read has before it. */
function writesAhead(
  scene: Scene,
  { thread }: Player,
): { name: string; count: number; rule?: Member<'rule'> } | undefined {
  const device = deviceNumbered(scene, thread.waits_on_device);
  const ahead = device?.row.writes_before_read ?? 0;
  if (!device || thread.rule !== 'page_read' || ahead < 2) return undefined;
  return { name: device.name, count: ahead, rule: device.requests.find(({ op }) => op === 'write')?.rule };
}

/** It takes the place of the followed task, unless the user has chosen that. */
const stuckReader = (scene: Scene, { everyone }: LruScene): Player | undefined =>
  everyone.find(
    (player) =>
      player.state === 'waiting_io' &&
      writesAhead(scene, player) &&
      (!scene.chosen || player.thread.task === scene.tasks[0]?.totals.task),
  );

function estimating(scene: Scene, { estimator, polls, row, everyone }: LruScene): Sentence | undefined {
  const last = polls.at(-1);
  if (!estimator) return undefined;
  const estimate = term(`${formatCount(kibPerSecond(estimator.estimate))} KiB/s`);
  const dirty = bytes(row.buffers * row.buffer_bytes);
  const sent = scene.devices.flatMap(({ requests }) => requests).find(({ op }) => op === 'write')?.rule;
  if (sent && sent !== 'early_flush') return undefined;
  const kupdate = everyone.find(({ thread }) => thread.role === 'kupdate');
  if (last && kupdate?.state === 'waiting_io' && scene.nowNs - last.at_ns > 2e8)
    return say`kupdate is still queueing the flush that it sized ${time(scene.nowNs - last.at_ns)} ago from an estimate of ${estimate}, and takes no new sample meanwhile.`;
  if (row.buffers === 0 && !sent)
    return say`Nothing is ${DIRTY}, and kupdate goes on polling; the estimate stands at ${estimate}.`;
  if (!last) return say`${dirty} is ${DIRTY}, and kupdate will look at the disk within a tenth of a second.`;
  const flushedLately = polls.slice(-3).some(({ flushed }) => flushed > 0);
  if (!flushedLately && !sent)
    return estimator.estimate === 0
      ? say`${dirty} stays ${DIRTY}, because the estimate has faded to nothing and no queue can be shorter than that.`
      : say`${dirty} stays ${DIRTY}, because at every poll kupdate sees that somebody has used ${estimator.device < 0 ? 'a' : 'the'} disk.`;
  if (scene.speed > 0.15)
    return say`kupdate ${WRITES} young buffers early, keeping the queue at one and a half polls’ worth of its estimate, ${estimate}.`;
  const sample =
    last.kind === 'none'
      ? say`nothing completed`
      : say`${bytes(last.completed * 512)} completed, a ${term(last.kind)} sample`;
  const kept =
    last.kind === 'none' ||
    scene.run.scenario.estimator === 'manual' ||
    last.estimate === polls.at(-2)?.estimate;
  const own = scene.run.scenario.early_flush === 'as-posted' && (polls.at(-2)?.flushed ?? 0) > 0;
  const deed =
    last.flushed > 0
      ? say`it ${term('queued', 'writing')} ${bytes(last.flushed * 512)} more`
      : last.verdict !== 'busy'
        ? say`it had nothing to add`
        : own
          ? say`it took its own writes for somebody else’s, and added none`
          : say`the disk seemed busy, so it added nothing`;
  return say`At kupdate’s last poll ${sample}, and the estimate ${kept ? 'is' : 'became'} ${estimate}; ${deed}.`;
}

function waitingInSync(scene: Scene, { thread, name }: Player): Sentence {
  const device = deviceNumbered(scene, thread.waits_on_device) ?? deviceNumbered(scene, thread.device);
  return say`${named(name)} ${WAITS} in ${thread.call}() for ${named(device?.name ?? 'its disk')}, which ${WRITES} ${rate(device ? speedOf(device) : 0)}; ${bytes(device?.row.unsaved_bytes ?? 0)} is left.`;
}

function draining(scene: Scene, { row, everyone }: LruScene): Sentence {
  const dirty = bytes(row.buffers * row.buffer_bytes);
  const busy = scene.devices.find(({ writing }) => writing);
  if (busy)
    return say`${named(busy.name)} ${WRITES} buffers that were sent ${whySent(busy.requests.find(({ op }) => op === 'write')?.rule)}; ${dirty} is still ${DIRTY}.`;
  if (row.buffers === 0)
    return scene.level > 0 ? say`The last ${bytes(scene.level)} is in the queue.` : say`Nothing is ${DIRTY}.`;
  const ageNs = Number(scene.run.scenario.sysctls['vm.bdflush.age_buffer']) * 1e9;
  const stopped = everyone.some(
    ({ thread }) => thread.role === 'kupdate' && thread.state === 'sleeping' && thread.until_ns < 0,
  );
  return stopped
    ? say`${dirty} stays ${DIRTY}, because kupdate is stopped and there is too little to wake bdflush.`
    : say`${dirty} stays ${DIRTY} beside an idle disk: the oldest buffer is ${time(scene.nowNs - row.oldest_ns)} old, and kupdate, when it wakes, writes only those over ${formatNs(ageNs)}.`;
}

function writing(scene: Scene, lru: LruScene, task: TaskScene, { name, thread }: Player): Sentence {
  const { nfract = 0, nfract_sync = 0 } = scene.marks;
  const dirty = lru.row.buffers * lru.row.buffer_bytes;
  const who =
    task.totals.copies > 1
      ? say`The ${named(task.name)} tasks dirty buffers`
      : say`${named(name)} dirties buffers`;
  const speed = task.bytesPerSecond > 0 ? say` at ${rate(task.bytesPerSecond)}` : '';
  if (thread.rule === 'memory_full')
    return say`${named(name)} ${WAITS} for memory, since ${bytes(scene.level)} is unsaved and kswapd has to launder it.`;
  if (dirty > 0.98 * nfract_sync && scene.run.scenario.early_flush !== 'as-posted')
    return say`${who}${speed} and must send old ones out first, because ${bytes(dirty)} is ${DIRTY} and nfract_sync is ${formatBytes(nfract_sync)}.`;
  if (dirty > 0.98 * nfract) {
    const deed = scene.run.scenario.nrsync
      ? 'a writer has to send some out itself'
      : scene.run.scenario.early_flush === 'as-posted'
        ? 'bdflush is woken, but as posted writes nothing'
        : 'bdflush sends the oldest out';
    return say`${who}${speed}; ${bytes(dirty)} is ${DIRTY}, and from ${formatBytes(nfract)} (nfract) ${deed}.`;
  }
  return spinnersIn(lru).length > 0
    ? say`${who}${speed}, and ${SPIN} because each buffer needs the one list’s lock twice; ${bytes(dirty)} is ${DIRTY}.`
    : say`${who}${speed} and write() returns at once: ${bytes(dirty)} is only in memory, below nfract at ${formatBytes(nfract)}.`;
}

const playerOf = ({ everyone }: LruScene, task: TaskScene | undefined): Player | undefined =>
  everyone.find(({ thread }) => thread.thread === task?.thread.thread);

export function lruCaption(scene: Scene, lru: LruScene, task: TaskScene | undefined): Sentence {
  const walk = deepWalkOf(scene, lru);
  if (walk) return walking(scene, lru, walk);
  const reader = stuckReader(scene, lru);
  const ahead = reader && writesAhead(scene, reader);
  if (reader && ahead)
    return say`${named(reader.name)} ${WAITS} in read(), ${formatNs(scene.nowNs - reader.thread.call_since_ns)} so far, behind ${term(plural(ahead.count, 'write'), 'writing')} that were sent ${whySent(ahead.rule)}.`;
  const player = playerOf(lru, task);
  const active = task && player && !['unborn', 'finished', 'sleeping'].includes(player.state);
  if (active && isSyncing(player.thread)) {
    if (player.state === 'waiting_io') return waitingInSync(scene, player);
    if (player.state === 'runnable')
      return say`${named(player.name)} ${WAITS} for a CPU, which a thread inside the kernel keeps until it sleeps.`;
    const between = scene.nowNs - lru.row.deep_ns < 1e6 && lru.row.deep_thread >= 0;
    return between
      ? say`${named(threadName(scene, lru.row.deep_thread))} submits the ${formatCount(lru.row.deep_taken)} buffers that it found, and the others get a short turn at the ${term('lock', 'waiting-lock')}.`
      : say`${named(player.name)} ${scene.run.scenario.fix === 'resume-scan' ? 'goes on from where its last pass stopped, so it finds its' : 'takes its'} ${DIRTY} buffers with next to nothing to step over, and ${term('submits', 'writing')} them.`;
  }
  if (active && task.settings.delete_every && !isSyncing(player.thread))
    return say`${named(player.name)} deletes its temporary files soon after writing them; ${bytes(scene.devices[0]?.row.written_bytes ?? 0)} of its ${formatBytes(task.totals.moved_bytes)} has been ${term('written', 'writing')} to the disk so far.`;
  const copying =
    active &&
    task.writes &&
    (player.thread.call === 'write' || (!lru.estimator && lru.row.buffers > 0 && !task.settings.compute));
  return copying ? writing(scene, lru, task, player) : (estimating(scene, lru) ?? draining(scene, lru));
}

/** Undefined if the usual chain will do. */
export function lruWhy(scene: Scene, lru: LruScene, task: TaskScene | undefined): Why | undefined {
  const reader = stuckReader(scene, lru);
  const ahead = reader && writesAhead(scene, reader);
  const question = ({ name }: Player): string => `Why is ${name} waiting?`;
  if (reader && ahead) {
    const sizing: Reason[] =
      lru.estimator && ahead.rule === 'early_flush'
        ? [
            {
              glyph: 'dirty',
              text: say`because the queue’s goal is ${bytes(lru.estimator.goal * 512)}`,
              note: 'from the estimate, however scattered the blocks are',
            },
          ]
        : [];
    return {
      question: question(reader),
      reasons: [
        {
          glyph: 'waiting-io',
          text: say`It is in ${term('read()')}`,
          note: `for ${formatNs(scene.nowNs - reader.thread.call_since_ns)} so far`,
        },
        {
          glyph: 'writing',
          text: say`because ${named(ahead.name)} has ${term(plural(ahead.count, 'write'))} to do first`,
          note: `sent ${whySent(ahead.rule)}`,
        },
        ...sizing,
      ],
    };
  }
  const spinners = spinnersIn(lru);
  const spinner = spinners.find(({ thread }) => thread.task === task?.thread.task) ?? spinners[0];
  if (!spinner) return undefined;
  const walk = deepWalkOf(scene, lru);
  const owner = walk?.thread ?? (scene.blurred ? -1 : lru.row.owner);
  const site = lru.row.site === 'write_unlocked_buffers' ? 'write_some_buffers' : lru.row.site;
  const reasons: Reason[] = [
    {
      glyph: 'waiting-lock',
      text: say`It spins on ${named('lru_list_lock')}`,
      note: scene.blurred ? 'and burns a CPU meanwhile' : `burning CPU ${spinner.thread.cpu}`,
    },
    owner < 0
      ? { glyph: 'dirty', text: say`because every buffer of every disk needs it` }
      : {
          glyph: 'waiting-lock',
          text: say`because ${named(threadName(scene, owner))} holds it`,
          note: scene.blurred ? 'nearly all the time' : `in ${site}`,
        },
  ];
  if (walk)
    reasons.push({
      glyph: 'dirty',
      text: say`because it must step over ${term(formatCount(walk.steps - walk.taken))} buffers`,
      note: walk.short ? 'twice round the shared list' : 'of other disks, on the shared list',
    });
  return { question: question(spinner), reasons };
}
