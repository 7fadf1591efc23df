/** Cgroups: each is a compartment of the cache, with its own marks, its flusher and its memory limit. */
import { formatBytes, formatNs } from '../../scenario/format';
import { COMPARTMENTS, hasCompartments } from '../figures/compartments';
import { groupNameOf, groupOfThread } from '../words/names';
import { UNSAVED, bytes } from '../words/phrases';
import { say } from '../words/sentence';
import { BACKGROUND, LIMIT, toFlusher } from './linux';
import { toWrites, type CauseWords, type Figures, type Part } from './part';

/** A group's marks are the machine's ratios of its own memory, so its limit moves them if it has one. */
const OWN_LIMIT = ['GROUP.memory_max', ...LIMIT];

/** If the count that the kernel goes by is far from the truth, that is part of the answer. */
const byLastCount: CauseWords['onward'] = (scene, spell, device) => {
  const onward = toFlusher(scene, spell, device);
  const row = scene.view.view_group[groupOfThread(scene.run, spell.thread) - 1];
  if (!row) return onward;
  const [level, counted] = [row.dirty_bytes + row.writeback_bytes, row.counted_bytes];
  const overdue = spell.rule !== 'group_full' && level < row.freerun_bytes && counted > row.freerun_bytes;
  const overshot = spell.rule === 'group_full' && level > row.limit_bytes && counted <= row.freerun_bytes;
  if (!overdue && !overshot) return onward;
  const age = formatNs(scene.nowNs - row.counted_ns);
  const stale = {
    glyph: 'dirty',
    text: overdue
      ? say`though only ${bytes(level)} is left by now`
      : say`and nothing slowed it, as the last count found ${bytes(counted)}`,
    note: `${groupNameOf(scene.run, spell.thread) ?? 'the group'} was counted ${age} ago`,
    setting: 'machine.group_stats_interval',
    ...(overdue && { gist: say`the kernel goes by an old count of its group’s ${UNSAVED} data` }),
  } as const;
  return overdue ? { links: [stale] } : { ...onward, links: [stale] };
};

export const cgroups = {
  causes: {
    over_group_freerun: {
      glyph: 'dirty',
      brief: 'is paused',
      mark: 'freerun',
      settings: OWN_LIMIT,
      tell: ({ group, value, limit }) => ({
        because: say`${group} has a lot of ${UNSAVED} data for its size`,
        line: say`${bytes(value)} was ${UNSAVED} in ${group} at the last count`,
        note: `its own pauses begin at ${formatBytes(limit)}`,
      }),
      onward: byLastCount,
    },
    over_group_limit: {
      glyph: 'dirty',
      brief: 'is stopped',
      mark: 'limit',
      settings: OWN_LIMIT,
      tell: ({ group, value, limit }) => ({
        because: say`${group} may hold no more ${UNSAVED} data`,
        line: say`${bytes(value)} was ${UNSAVED} in ${group} at the last count`,
        note: `its own hard limit is ${formatBytes(limit)}`,
      }),
      onward: byLastCount,
    },
    over_group_background: {
      glyph: 'dirty',
      brief: 'lowers its group’s pile',
      mark: 'background',
      settings: ['GROUP.memory_max', ...BACKGROUND],
      tell: ({ group, limit }) => ({
        because: say`${UNSAVED} data has piled up in ${group}`,
        note: `for this group, writing starts at ${formatBytes(limit)}`,
      }),
      onward: toWrites,
    },
    group_full: {
      glyph: 'dirty',
      brief: 'waits for memory',
      settings: ['GROUP.memory_max'],
      tell: ({ group, value }) => ({
        because: say`${UNSAVED} data fills all the memory of ${group}`,
        note: `${formatBytes(value)}, none of which can be dropped`,
      }),
      onward: byLastCount,
    },
  },
} satisfies Part;

export const cgroupsFigures: Figures = {
  cacheFigure: (run) => (hasCompartments(run) ? COMPARTMENTS : undefined),
};
