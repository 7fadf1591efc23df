/** The caption and the "why" chain of a scene. They are made together, from the spell that the scene shows. */
import { formatRate } from '../../scenario/format';
import type { Member } from '../../engine/abi';
import type { Actor, ThreadState } from '../actor';
import { gaugeOfTask } from '../gauge';
import { askParts } from '../parts';
import {
  deviceNumbered,
  hasCache,
  hasStrictDevice,
  isRevealed,
  isSyncing,
  type Scene,
  type TaskScene,
} from '../scene';
import { DEEDS, chainOf, deviceReasons, spellOf } from './chain';
import { ENDINGS, fateOf, type Story } from './fate';
import { DAEMONS, actorName } from './names';
import { MEMORY, UNSAVED, bytes, theDevice } from './phrases';
import { settingAmong, type Reason, type Why } from './reason';
import { whoIs } from './requests';
import { capital, named, say, term, type Sentence } from './sentence';

/** The level at which writers begin to be held back, under one kernel or another, and what sets it. */
const BRAKES: readonly [Member<'mark'>, string, ...string[]][] = [
  ['freerun', 'pauses begin at', 'vm.dirty_bytes', 'vm.dirty_ratio'],
  ['nfract_sync', 'writers are held back at', 'vm.bdflush.nfract_sync'],
  ['high', 'writers wait at', 'vfs.hidirtybuffers'],
  ['policy_brake', 'pauses begin at', 'policy'],
];

/** Held up, for whatever cause. */
function held(scene: Scene, { thread, spell }: Actor, task?: TaskScene): Story {
  const { reasons, gist } = chainOf(scene, spell);
  const who = whoIs(scene.run, thread.thread);
  const deed = DEEDS[spell.state].deed(spell);
  const why = { question: `Why is ${actorName(scene.run, thread.thread)} waiting?`, reasons };
  if (task && task.totals.killed_ns >= 0 && spell.state !== 'runnable')
    return {
      caption: say`Ctrl-C cannot stop ${who} yet, because it is in a ${term('wait', DEEDS[spell.state].glyph)} that no signal can end.`,
      why,
    };
  const dropping =
    Boolean(task?.settings.feed) &&
    thread.feed_bytes >= Number(task?.settings.feed_buffer) &&
    !spell.repeated;
  return {
    caption: capital(
      say`${who} ${dropping ? say`${term('drops', 'lost')} its input` : deed}, because ${gist}.`,
    ),
    why,
  };
}

/** A writer that has only to reach memory. */
function runningFree(scene: Scene, task: TaskScene, who: Sentence): Story {
  const device = deviceNumbered(scene, task.thread.device);
  const [mark, words = '', ...names] = BRAKES.find(([name]) => name in scene.marks) ?? [];
  const { group, level, marks } = gaugeOfTask(scene, task);
  const brake = mark && isRevealed(scene, mark) && !hasStrictDevice(scene) ? (marks[mark] ?? 0) : 0;
  const where = group ? say` was counted as ${UNSAVED} in ${named(group)}` : say` is ${UNSAVED}`;
  const reasons: Reason[] = [
    { glyph: 'dirty', text: say`It is ${term('not waiting')}`, note: 'write() only copies to memory' },
    {
      glyph: 'dirty',
      // The stage gives the level. Here it would lag behind, since this is renewed only as often as it can be read.
      ...(level < brake
        ? { text: say`and less than ${bytes(brake)}${where}`, note: `${words} that level` }
        : { text: say`and leaves its data ${UNSAVED}`, note: 'the kernel is not holding it back now' }),
      setting: group
        ? `${group}.memory_max`
        : settingAmong(scene, names.length > 0 ? names : ['machine.dirtyable']),
    },
  ];
  const behind =
    device?.writing &&
    say`, while ${theDevice(scene.run, device.row.device)} ${term('writes', 'writing')} behind it`;
  return {
    caption: say`${who} races ahead, because its data only has to reach ${MEMORY}${behind || ''}.`,
    why: { question: `Why is ${actorName(scene.run, task.thread.thread)} so fast?`, reasons },
  };
}

function atWork(scene: Scene, task: TaskScene, who: Sentence): Story {
  const { run, nowNs, spanNs } = scene;
  const { thread, settings } = task;
  const name = actorName(run, thread.thread);
  const device = deviceNumbered(scene, thread.device);
  if (!device || (Number(settings.compute) > 0 && (task.averaged || thread.call === 'none')))
    return fateOf(scene, say`${who} is computing`, task);
  if (Number(settings.memory) > 0 && thread.call === 'none' && task.totals.moved_bytes === 0)
    return fateOf(scene, say`${who} is allocating its memory`, task);
  const target = theDevice(run, device.row.device);
  const busy = (caption: Sentence, note: string, ...onward: readonly Reason[]): Story => ({
    caption,
    why: {
      question: `Is ${name} waiting?`,
      reasons: [{ glyph: 'clean', text: say`${term('Not now:')} it is running`, note }, ...onward],
    },
  });
  if (!task.writes && !task.direct)
    return busy(
      say`${who} reads data that is already in ${term('memory', 'clean')}.`,
      'read() only copies from memory',
      {
        glyph: 'reading',
        text: say`and memory is fast`,
        note: `it has read ${formatRate(task.bytesPerSecond)} lately`,
        setting: settingAmong(scene, ['machine.read_copy_rate', 'machine.copy_rate']),
      },
    );
  const slow = deviceReasons(scene, device, task.writes ? 'write' : 'read')
    .slice(-1)
    .map((link) => ({ ...link, text: say`but it will wait, ${link.text}` }));
  if (isSyncing(thread) && nowNs - thread.call_since_ns >= spanNs)
    return busy(
      say`${who} is in ${thread.call}(), ${term('sending', 'writing')} its data to ${target}.`,
      `in ${thread.call}()`,
      ...slow,
    );
  if (!hasCache(scene) || task.direct || settings.o_sync === true || run.scenario.fs.mount === 'sync')
    return busy(
      say`${who} is running, but each of its calls must then wait for ${target}.`,
      'its data may not linger in memory',
      ...slow,
    );
  if (task.throttled)
    return busy(
      say`${who} runs for a moment between two ${term('pauses', 'paused')}.`,
      'its last pause is over',
      ...slow,
    );
  return runningFree(scene, task, who);
}

const RESTS: Partial<Record<Member<'rule'>, string>> = {
  pace: 'goes at its own pace',
  feed: 'keeps up with its input',
};

const TASK_STORIES: Record<ThreadState, (scene: Scene, task: TaskScene, who: Sentence) => Story> = {
  unborn: (scene, task, who) => fateOf(scene, say`${who} has yet to start`, task),
  running: atWork,
  runnable: (scene, task) => held(scene, task, task),
  spinning: (scene, task) => held(scene, task, task),
  paused: (scene, task) => held(scene, task, task),
  waiting_io: (scene, task, who) => (task.streaming ? atWork(scene, task, who) : held(scene, task, task)),
  waiting_lock: (scene, task) => held(scene, task, task),
  sleeping: (scene, task, who) => fateOf(scene, say`${who} ${RESTS[task.spell.rule] ?? 'is resting'}`, task),
  finished: (scene, task, who) =>
    fateOf(scene, say`${who} ${task.totals.killed_ns >= 0 ? 'was stopped by Ctrl-C' : 'has finished'}`, task),
};

const storyOfTask = (scene: Scene, task: TaskScene): Story =>
  TASK_STORIES[task.state](scene, task, whoIs(scene.run, task.thread.thread));

/** The chain for any thread that the View knows of. */
export function whyOfThread(scene: Scene, thread: number): Why {
  const actor = scene.actors.find((other) => other.thread.thread === thread);
  const task = scene.tasks.find(({ totals }) => totals.task === actor?.thread.task);
  if (task && actor)
    return storyOfTask(scene, task.thread === actor.thread ? task : { ...task, ...actor, streaming: false })
      .why;
  const name = actorName(scene.run, thread);
  const spell = spellOf(scene, thread);
  if (spell && spell.state !== 'running')
    return {
      question: `Why is ${name} ${spell.state === 'sleeping' ? 'asleep' : 'waiting'}?`,
      reasons: chainOf(scene, spell).reasons,
    };
  const role = actor?.thread.role ?? 'task';
  const work = !spell
    ? 'is not in sight at this moment'
    : role === 'task'
      ? 'is running'
      : DAEMONS[role].work;
  return {
    question: `What is ${name} doing?`,
    reasons: [{ glyph: 'clean', text: say`It ${work}`, setting: 'machine.cpus' }],
  };
}

/** The followed task, unless the user has left the choice to us and another is more worth a word. */
export function subjectOf({ tasks, chosen, view }: Scene): TaskScene | undefined {
  const [first] = tasks;
  // What a finished task has left unsaved is of more interest than another writer's rest.
  const leftBehind =
    first?.state === 'finished' &&
    view.view_file.some((file) => file.task === first.totals.task && file.at_risk_bytes > 0);
  const isOfInterest = ({ state, writes }: TaskScene): boolean =>
    state !== 'unborn' && state !== 'finished' && !(leftBehind && writes && state === 'sleeping');
  return tasks.find(({ totals }) => chosen || totals.killed_ns >= 0) ?? tasks.find(isOfInterest) ?? first;
}

export function storyOf(scene: Scene): Story {
  const { status } = scene.view.machine;
  if (status !== 'running') return ENDINGS[status](scene);
  const task = subjectOf(scene);
  const story = task ? storyOfTask(scene, task) : fateOf(scene, say`No program is running`);
  const news = askParts((part) => part.news?.(scene, task));
  if (!news) return story;
  return {
    caption: news.caption,
    why: news.about && !scene.chosen ? whyOfThread(scene, news.about.thread.thread) : story.why,
  };
}
