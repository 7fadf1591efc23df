/** Linux 2.4: one list of dirty buffers behind one lock. */
import type { Row } from '../../engine/abi';
import { formatBytes, formatCount, formatNs } from '../../scenario/format';
import { kernelOf } from '../../scenario/parts';
import { TANK_WITH_DAEMONS } from '../figures/daemons';
import { DIRTY_LIST } from '../figures/dirty-list';
import { spinsForList } from '../figures/request-lock';
import { passingRoundFrom } from '../figures/turns';
import type { Scene } from '../scene';
import { actorName } from '../words/names';
import { UNSAVED, WRITE, bytes } from '../words/phrases';
import { settingAmong, type Reason } from '../words/reason';
import { named, say, term } from '../words/sentence';
import { staying, toOwnWrite, toWrites, type News, type Figures, type Part } from './part';

const SECTOR_BYTES = 512;

/** Sweeps sleep for a batch of slots between their passes, which takes less than this. */
const RESUMING_NS = 2e8;

/** The list, if a walk that steps over far more buffers than it takes falls in the scene's span. */
function deepWalk({ view, nowNs, spanNs }: Scene): Row<'view_lru'> | undefined {
  const [list] = view.view_lru;
  const within = list && list.deep_thread >= 0 && list.deep_ns > nowNs - spanNs;
  return within && list.deep_steps > 10 * list.deep_taken ? list : undefined;
}

const steppedOver = ({ deep_steps, deep_listed, deep_device }: Row<'view_lru'>): string =>
  deep_steps > deep_listed
    ? 'the whole list twice'
    : deep_device < 0
      ? 'buffers in flight'
      : 'other disks’ buffers';

function walking(scene: Scene): News | undefined {
  const walk = deepWalk(scene);
  const walker = scene.actors.find(({ thread }) => thread.thread === walk?.deep_thread);
  const spinner = scene.actors.find(spinsForList);
  if (!walk) return undefined;
  const next = passingRoundFrom(scene);
  if (next !== undefined)
    return {
      caption: say`The ${term('lock', 'waiting-lock')} passes round, and then ${named(actorName(scene.run, next))} starts again from the head of the list.`,
      about: spinner,
    };
  const alone = walker?.state === 'running' && (!walker.averaged || walker.spell.share > 0.9);
  if (!spinner && !alone) return undefined;
  const who = alone ? named(actorName(scene.run, walk.deep_thread)) : 'each in turn';
  const deed = say`${who} holds the one ${term('lock', 'waiting-lock')} and steps over ${steppedOver(walk)}`;
  return spinner
    ? { caption: say`${alone ? 'Other threads' : 'Threads'} ${term('spin')} while ${deed}.`, about: spinner }
    : { caption: say`${deed}.` };
}

/** While sweeps that keep their places have nothing to step over. */
function resuming(scene: Scene): News | undefined {
  const turn =
    scene.run.scenario.fix === 'resume-scan' &&
    scene.view.view_turn.findLast(({ taken, device }) => taken > 0 && device >= 0);
  const quiet =
    !deepWalk(scene) &&
    !scene.actors.some(spinsForList) &&
    scene.actors.some(({ thread }) => thread.call === 'fsync');
  return turn && quiet && scene.nowNs - turn.ends_ns < Math.max(scene.spanNs, RESUMING_NS)
    ? {
        caption: say`Each sweep goes on from its ${term('bookmark')}, so none holds the ${term('lock', 'waiting-lock')} for long.`,
      }
    : undefined;
}

export const linux_2_4 = {
  causes: {
    buffers_locked: {
      glyph: 'writing',
      brief: 'waits for its writes',
      settings: [],
      tell: ({ device, value }) => ({
        because: say`${device} has yet to ${WRITE} what it was sent`,
        line: say`${bytes(value)} is still being written`,
        note: 'sent, but not yet stored',
      }),
      onward: toOwnWrite,
    },
    queued_sectors: {
      glyph: 'waiting-io',
      brief: 'waits for the queues',
      settings: ['machine.dirtyable'],
      tell: ({ value, limit }) => ({
        because: say`too much is already queued for the disks`,
        note: `${formatBytes(value * SECTOR_BYTES)}, which must fall to ${formatBytes(limit * SECTOR_BYTES)}`,
      }),
      onward: toWrites,
    },
    over_nfract: {
      glyph: 'dirty',
      brief: 'lowers the pile',
      mark: 'nfract',
      settings: ['vm.bdflush.nfract'],
      tell: ({ limit }) => ({
        because: say`a lot of ${UNSAVED} data has piled up`,
        note: `writing starts at ${formatBytes(limit)}`,
      }),
      onward: toWrites,
    },
    over_nfract_sync: {
      glyph: 'dirty',
      brief: 'sends buffers itself',
      mark: 'nfract_sync',
      settings: ['vm.bdflush.nfract_sync'],
      tell: ({ limit }) => ({
        because: say`so much is ${UNSAVED} that writers must send data out themselves`,
        note: `from ${formatBytes(limit)} on`,
      }),
      onward: toWrites,
    },
    launder: {
      glyph: 'dirty',
      brief: 'frees memory',
      settings: ['page_launder', 'machine.memory_pressure'],
      tell: () => ({ because: say`memory is short` }),
      onward: toWrites,
    },
  },
  locks: {
    lru_list_lock: {
      name: 'lru_list_lock',
      glyph: 'waiting-lock',
      brief: 'spins for the list',
      settings: ['fix', 'TASK.count'],
      tell: ({ other }) => ({
        because: say`all disks share one list of ${UNSAVED} buffers, and one lock`,
        line: say`${other} holds ${named('lru_list_lock')}`,
        note: 'one lock for the buffers of all disks',
      }),
      onward: (scene) => {
        const walk = deepWalk(scene);
        if (!walk) return {};
        const link: Reason = {
          glyph: 'dirty',
          text: say`while it steps over ${term(`${formatCount(walk.deep_steps - walk.deep_taken)} buffers`)}`,
          note: `to find ${formatCount(walk.deep_taken)} that it can send`,
          setting: settingAmong(scene, ['fix', 'TASK.count'], undefined, scene.tasks[0]?.totals.task),
        };
        return { links: [link] };
      },
    },
  },
  news: (scene) => walking(scene) ?? resuming(scene),
  lingering: (scene) => {
    const [list] = scene.view.view_lru;
    if (!list) return undefined;
    const kupdate = scene.actors.find(({ thread }) => thread.role === 'kupdate')?.thread;
    if (kupdate?.state === 'sleeping' && kupdate.until_ns < 0)
      return staying(say`nothing is due to collect it`, 'kupdate is stopped', 'vm.bdflush.interval');
    const ageNs = Number(scene.run.scenario.sysctls['vm.bdflush.age_buffer']) * 1e9;
    return scene.nowNs - list.oldest_ns < ageNs
      ? staying(
          say`it is not yet old enough to be written`,
          `kupdate leaves data alone for ${formatNs(ageNs)}`,
          'vm.bdflush.age_buffer',
        )
      : staying(
          say`the kernel collects it only now and then`,
          'it is old enough, but kupdate is asleep',
          'vm.bdflush.interval',
        );
  },
} satisfies Part;

export const linux_2_4Figures: Figures = {
  cacheFigure: ({ scenario }) => {
    if (!kernelOf(scenario).has('dirty-list')) return undefined;
    // Only the fsync() of a bare device has to search the list.
    return scenario.tasks.some(({ raw }) => raw) ? DIRTY_LIST : TANK_WITH_DAEMONS;
  },
};
