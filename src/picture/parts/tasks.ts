/** A task’s own rests and calls, and a script that makes the calls that the reader has typed. */
import { readScript, type Step } from '../../scenario/script';
import type { TaskScene } from '../scene';
import { SAFE, UNSAVED, WRITE, theDevice } from '../words/phrases';
import { named, say, term } from '../words/sentence';
import { nowhere, toWrites, type Part } from './part';

export function stepsOfTask({ settings }: TaskScene): readonly Step[] {
  return settings.commands === undefined ? [] : readScript(String(settings.commands)).steps;
}

export const tasks = {
  causes: {
    think: {
      glyph: 'clean',
      brief: 'rests',
      settings: ['TASK.think', 'TASK.commands'],
      tell: () => ({ because: say`it rests between calls` }),
      onward: nowhere,
    },
    pace: {
      glyph: 'clean',
      brief: 'keeps its pace',
      settings: ['TASK.pace'],
      tell: () => ({ because: say`it is ahead of its own pace` }),
      onward: nowhere,
    },
    feed: {
      glyph: 'clean',
      brief: 'waits for input',
      settings: ['TASK.feed'],
      tell: () => ({ because: say`its next data has yet to arrive` }),
      onward: nowhere,
    },
    fsync: {
      glyph: 'dirty',
      brief: 'syncs a file',
      settings: ['TASK.fsync_every', 'TASK.finish', 'TASK.commands'],
      tell: ({ call, device }) =>
        call === 'write'
          ? { because: say`O_SYNC makes every write go all the way to ${device}`, settings: ['TASK.o_sync'] }
          : {
              because:
                call === 'none'
                  ? say`a program asked for its file to be saved`
                  : say`${device} has yet to ${WRITE} all of its data`,
            },
      onward: toWrites,
    },
    fadvise: {
      glyph: 'dirty',
      brief: 'drops its file',
      settings: ['TASK.invalidate'],
      tell: () => ({ because: say`the program does not want its file kept in memory` }),
      onward: toWrites,
    },
    sync: {
      glyph: 'dirty',
      brief: 'syncs everything',
      settings: ['TASK.finish', 'TASK.commands'],
      tell: ({ call, device }) => ({
        because:
          call === 'none'
            ? say`a program asked for everything to be saved`
            : say`all ${UNSAVED} data must first reach ${device}`,
      }),
      onward: toWrites,
    },
  },
  news: ({ run, view, level }, task) => {
    if (task?.state !== 'running' && task?.state !== 'sleeping') return undefined;
    const { thread } = task;
    const during = task.state === 'running' && thread.call !== 'none' && !task.averaged;
    // A call that has only just begun is not shown yet, so the one before it is told.
    const begun = stepsOfTask(task).slice(0, thread.step - Number(!during && thread.call !== 'none'));
    const step = begun.findLast(({ call }) => call !== 'none');
    if (!step) return undefined;
    if (during) return { caption: say`${named(task.name)} calls ${named(step.text)}.` };
    const { lost_bytes, at_risk_bytes } = view.machine;
    const inDrive = say`${theDevice(run, thread.device)}’s ${term('own cache', 'dirty')}`;
    const inMemory = term('memory', 'dirty');
    const place =
      level === 0 ? inDrive : at_risk_bytes > level ? say`${inMemory} or ${inDrive}` : say`${inMemory}`;
    return {
      caption: say`After ${named(step.text)}, ${lost_bytes === 0 ? say`all is ${SAFE}` : say`some data is only in ${place}`}.`,
    };
  },
} satisfies Part;
