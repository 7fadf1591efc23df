/** ext4. The causes that it shares with the simple journal have their words in ext3-like.ts. */
import { formatCount, plural } from '../../scenario/format';
import { smallExt4 } from '../figures/ext4';
import { partsOfDevice } from '../../scenario/parts';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import type { Spell } from '../actor';
import type { DeviceScene, Scene } from '../scene';
import { toWrites, type Onward, type Figures, type Part } from './part';

const toJournal = (_: Scene, __: Spell, device: DeviceScene | undefined): Onward => ({
  thread: device?.journal?.thread,
  op: 'write',
});

export const ext4 = {
  causes: {
    shadow_buffer: {
      glyph: 'waiting-io',
      brief: 'waits for the journal',
      settings: ['fs.data'],
      tell: ({ value }) => ({
        because: say`the journal is writing the very block that it must change`,
        line: say`the ${term('journal')} is writing its inode’s block`,
        note: `transaction ${formatCount(value)}`,
      }),
      onward: toJournal,
    },
    transaction_locked: {
      glyph: 'waiting-io',
      brief: 'waits for the journal',
      settings: ['fs.data'],
      tell: ({ value }) => ({
        because: say`the journal takes no changes while a commit is about to begin`,
        line: say`the ${term('journal')} is about to commit, and takes no changes`,
        note: `transaction ${formatCount(value)}`,
      }),
      onward: toJournal,
    },
    open_handle: {
      glyph: 'waiting-io',
      brief: 'waits for a handle',
      settings: ['fs.bio_size'],
      tell: ({ other }) => ({
        because: say`${other} is in the middle of a change that the commit must include`,
        line: say`${other} has a ${term('handle')} open`,
        note: 'no commit may begin halfway through a change',
      }),
      onward: (_, { live, cause_actor }) => ({ thread: live?.next ?? cause_actor, op: 'write' }),
    },
    buffer_locked: {
      glyph: 'waiting-io',
      brief: 'waits for its inode',
      settings: ['fs.data'],
      tell: ({ device }) => ({ because: say`the block that it must change is on its way to ${device}` }),
      onward: toWrites,
    },
    transaction_full: {
      glyph: 'waiting-io',
      brief: 'waits for the journal',
      settings: ['fs.journal_size', 'fs.data'],
      tell: ({ value }) => ({
        because: say`the journal can take no more changes until it has committed`,
        note: `${plural(value, 'block')}, a third of the log`,
      }),
      onward: toJournal,
    },
    log_space: {
      glyph: 'waiting-io',
      brief: 'waits for the journal',
      settings: ['fs.journal_size', 'fs.data'],
      tell: ({ value, limit }) => ({
        because: say`the journal must make room first`,
        note: `${formatCount(value)} of ${plural(limit, 'block')} in use`,
      }),
      onward: toJournal,
    },
    checkpoint: {
      glyph: 'writing',
      brief: 'makes room',
      settings: ['fs.journal_size', 'fs.data'],
      tell: () => ({
        because: say`the journal can be used again only once its blocks are in their own places`,
      }),
      onward: toWrites,
    },
    auto_da_alloc: {
      glyph: 'dirty',
      brief: 'starts a file early',
      settings: ['fs.auto_da_alloc'],
      tell: () => ({ because: say`ext4 sees that the file replaces old contents, and starts on it early` }),
      onward: toWrites,
    },
  },
  volatile: (scene, device) => {
    const { row, cache, journal } = device;
    const isExt4 = scene.view.view_ext4.some((fs) => fs.device === row.device);
    if (!isExt4 || 2 * (cache?.bytes ?? 0) > row.volatile_bytes) return undefined;
    if (partsOfDevice(device.settings).has('memory-only')) return undefined;
    return {
      place: say`blocks that a reboot would ${term('not find', 'dirty')}`,
      reason: {
        glyph: 'dirty',
        text: journal
          ? say`because the ${term('journal')} has yet to commit where it lies`
          : say`because its ${term('inode')} has yet to be written`,
        note: 'nothing that is saved leads to it yet',
        setting: settingAmong(scene, [journal ? 'fs.commit_interval' : 'fs.data'], device),
      },
    };
  },
} satisfies Part;

export const ext4Figures: Figures = {
  solo: (run, engine) =>
    run.opening.view_ext4.some(({ small }) => small)
      ? engine().then((lent) => smallExt4(run, lent))
      : undefined,
};
