/** The ext3-like journal. */
import { formatCount, plural } from '../../scenario/format';
import { WRITE } from '../words/phrases';
import { named, say, term } from '../words/sentence';
import { toOwnWrite, toWrites, type Part } from './part';

export const ext3Like = {
  causes: {
    journal_commit: {
      glyph: 'waiting-io',
      brief: 'waits for the journal',
      settings: ['TASK.sync_call', 'fs.data', 'fs.journal'],
      tell: ({ value }) => ({
        because: say`the file system must first record the change in its journal`,
        line: say`the ${term('journal')} must commit first`,
        note: `transaction ${formatCount(value)}`,
      }),
      onward: (scene, _, device) => {
        const { thread, file_task = -1 } = device?.journal ?? {};
        const owner = scene.run.scenario.tasks[file_task];
        const work = scene.actors.find((actor) => actor.thread.thread === thread)?.spell.work;
        if (!owner || work !== 'ordered_data') return { thread, op: 'write' };
        const deed = say`must first ${WRITE} ${named(owner.name)}’s new data`;
        const link = {
          glyph: 'dirty',
          rule: work,
          text: say`and it ${deed}`,
          note: 'no commit may point at unwritten data',
          gist: say`the file system’s journal ${deed}`,
          setting: scene.view.view_ext4.length > 0 ? 'fs.delalloc' : 'fs.journal',
        } as const;
        return { links: [link], thread, op: 'write' };
      },
    },
    journal_write: {
      glyph: 'writing',
      brief: 'writes its log',
      settings: ['fs.data', 'fs.journal'],
      tell: ({ value, limit }) => ({
        because: say`the journal’s log is being written`,
        line: limit > 0 ? say`the ${term('commit block')} is on its way` : undefined,
        note: plural(value, 'block'),
      }),
      onward: toOwnWrite,
    },
    ordered_data: {
      glyph: 'dirty',
      brief: 'writes new data',
      settings: ['fs.data', 'fs.journal'],
      tell: () => ({ because: say`the journal needs new data stored before it commits` }),
      onward: toWrites,
    },
    journal: {
      glyph: 'writing',
      brief: 'commits',
      settings: ['fs.commit_interval'],
      tell: () => ({ because: say`the journal is committing` }),
      onward: toWrites,
    },
  },
} satisfies Part;
