/** A cgroup’s io.max: a gate before the queue, at which its writes wait without holding anybody else up. */
import type { Member } from '../../engine/abi';
import { formatBytes } from '../../scenario/format';
import { groupNumbered, groupNumberOf } from '../../scenario/groups';
import type { Spell } from '../actor';
import type { DeviceScene, Scene } from '../scene';
import { tighterLimit } from '../words/gates';
import { groupOfThread } from '../words/names';
import { settingAmong } from '../words/reason';
import { named, say, term } from '../words/sentence';
import { nowhere, staying, type Part } from './part';

/** Waits that are over only when the group's own writes have been done. */
const FOR_OWN_WRITES: readonly Member<'rule'>[] = [
  'page_writeback',
  'direct_io',
  'cache_flush',
  'sync_job',
  'over_freerun',
  'over_limit',
  'over_share',
  'over_group_freerun',
  'over_group_limit',
  'group_full',
];

/** The journal belongs to no group, but it may be waiting for the data of a file that does. */
function groupAwaited({ run }: Scene, spell: Spell, { journal }: DeviceScene): number {
  return spell.thread === journal?.thread && spell.work === 'ordered_data'
    ? groupNumberOf(run.scenario, run.scenario.tasks[journal.file_task])
    : groupOfThread(run, spell.thread);
}

export const ioMax = {
  causes: {
    io_max: {
      glyph: 'paused',
      brief: 'waits at io.max',
      settings: ['GROUP.io_max_write', 'GROUP.io_max_write_iops'],
      tell: ({ group }) => ({ because: say`io.max holds back the writes of ${group}` }),
      onward: nowhere,
    },
  },
  heldBack: (scene, device) => {
    const row = scene.view.view_io_max.find((at) => at.device === device.row.device && at.held_bytes > 0);
    const name = row && groupNumbered(scene.run.scenario, row.group)?.name;
    if (!name || (device.writing && row.held_bytes < device.row.unsaved_bytes / 8)) return undefined;
    const { text, setting } = tighterLimit(row);
    return staying(
      say`io.max holds back group ${named(name)}`,
      `${formatBytes(row.held_bytes)} waits to pass at ${text}`,
      setting.replace('GROUP', name),
    );
  },
  gate: (scene, spell, device) => {
    const group = groupAwaited(scene, spell, device);
    const row = scene.view.view_io_max.find((at) => at.device === device.row.device && at.group === group);
    const name = groupNumbered(scene.run.scenario, group)?.name;
    if (!row?.holding || !name || !FOR_OWN_WRITES.includes(spell.rule)) return undefined;
    const { text, setting } = tighterLimit(row);
    return {
      glyph: 'paused',
      rule: 'io_max',
      text: say`because ${term('io.max')} lets ${named(name)} write only ${term(text)}`,
      note:
        row.held_bytes > 0
          ? `${formatBytes(row.held_bytes)} waits at that gate`
          : 'a flush waits its turn too',
      gist: say`io.max holds back the writes of group ${named(name)}`,
      setting: settingAmong(scene, [setting], device, -1, name),
    };
  },
} satisfies Part;
