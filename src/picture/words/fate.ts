/** What becomes of the data that has been written: it is safe, it is on its way, it waits, or it is lost. */
import type { Member } from '../../engine/abi';
import { formatBytes, formatNs } from '../../scenario/format';
import { askParts } from '../parts';
import type { Volatile } from '../parts/part';
import type { DeviceScene, Scene, TaskScene } from '../scene';
import { causeLink, deviceReasons, shortened } from './chain';
import { MEMORY, SAFE, UNSAVED, WRITTEN, bytes, theDevice } from './phrases';
import { settingAmong, type Reason, type Why } from './reason';
import { tell } from './requests';
import { say, term, type Sentence } from './sentence';

export interface Story {
  readonly caption: Sentence;
  readonly why: Why;
}

/** The settings that decide how long data may stay unsaved, under one kernel or another. */
const HOLDING = [
  'vm.dirty_expire_centisecs',
  'vm.bdflush.age_buffer',
  'fs.sync_interval',
  'policy',
  'kernel',
];

const riskAt = ({ row }: DeviceScene): number => row.unsaved_bytes + row.volatile_bytes;

/** The followed task's device if anything is at risk there, and else the one with the most. */
function deviceAtRisk({ devices }: Scene): DeviceScene | undefined {
  const [first] = devices;
  return first && riskAt(first) > 0 ? first : [...devices].sort((a, b) => riskAt(b) - riskAt(a))[0];
}

/** Where a device has data that it has taken and a power cut would still lose. */
function volatileAt(scene: Scene, device: DeviceScene): Volatile {
  const name = theDevice(scene.run, device.row.device);
  return (
    askParts((part) => part.volatile?.(scene, device)) ?? {
      place: say`${name}’s ${term('own cache', 'dirty')}`,
      reason: {
        glyph: 'dirty',
        text: say`because ${name} says “written” ${term('too early')}`,
        note: 'while the data is only in its own cache',
        setting: settingAmong(scene, ['DEVICE.cache_mode', 'DEVICE.cache_slots', 'DEVICE.type'], device),
      },
    }
  );
}

/** Why what is at risk on a device is not yet safe, and a clause that says so of `data`. */
function holdUp(scene: Scene, device: DeviceScene, data: string): { clause: Sentence; reasons: Reason[] } {
  const name = theDevice(scene.run, device.row.device);
  if (device.row.unsaved_bytes === 0) {
    const { place, reason } = volatileAt(scene, device);
    return { clause: say`but ${data} is only in ${place}`, reasons: [reason] };
  }
  const { row, requests, commit } = device;
  const queued = requests.reduce((total, request) => total + (request.op === 'write' ? request.bytes : 0), 0);
  // A few small writes for somebody else do not take a large pile anywhere.
  const onItsWay =
    Boolean(commit?.bytes) ||
    row.writes_held > 2 ||
    2 * queued >= row.unsaved_bytes ||
    (device.writing && row.recent_busy_permille > 250);
  const waiting =
    askParts((part) => part.heldBack?.(scene, device)) ??
    (onItsWay ? undefined : askParts((part) => part.lingering?.(scene, device)));
  if (waiting)
    return { clause: say`and ${data} stays in ${MEMORY}, because ${waiting.gist}`, reasons: [waiting] };
  const isData = ({ op, bytes: size }: { op: Member<'op'>; bytes: number }): boolean =>
    op === 'write' && size > 0;
  const sent =
    device.traffic.find((sort) => isData(sort) && scene.nowNs - sort.ended_ns < scene.spanNs) ??
    device.requests.find(isData);
  const sending = sent && tell(scene.run, sent, { device: name });
  return {
    clause: say`and ${data} is being ${WRITTEN}${sending ? say`, because ${sending.because}` : ''}`,
    reasons: [
      ...(sending
        ? [causeLink(scene, sent, sending, device, sent.cause_actor, 'It is on its way, because')]
        : []),
      ...deviceReasons(scene, device, 'write').map((reason, index) =>
        sending && index === 0 ? { ...reason, text: say`but not there yet, ${reason.text}` } : reason,
      ),
    ],
  };
}

/** If data reaches the device within the scene's span, whether any is unsaved at this very instant is chance. */
function passingThrough(scene: Scene, task: TaskScene, device: DeviceScene): Reason[] | undefined {
  const { nowNs, spanNs, view } = scene;
  const sent = device.traffic.find(
    ({ op, bytes: size, ended_ns }) => op === 'write' && size > 0 && nowNs - ended_ns < spanNs,
  );
  const takenBytes = (device.row.recent_write_bytes_s * spanNs) / 1e9;
  if (
    !sent ||
    !task.writes ||
    !task.averaged ||
    view.machine.at_risk_bytes > Math.max(takenBytes, 2 * sent.bytes)
  )
    return undefined;
  const sending = tell(scene.run, sent, { device: theDevice(scene.run, device.row.device) });
  const link = causeLink(scene, sent, sending, device, task.thread.thread);
  return [
    {
      glyph: 'writing',
      text: say`${term('Nearly:')} it is unsaved only briefly`,
      note: 'too briefly to see at this speed',
    },
    { ...link, setting: link.setting ?? settingAmong(scene, HOLDING) },
  ];
}

/** `lead` says what the task is doing, which is nothing that would explain the data's fate. */
export function fateOf(scene: Scene, lead: Sentence, task?: TaskScene): Story {
  const { at_risk_bytes, lost_bytes } = scene.view.machine;
  const over = !task || task.state === 'finished';
  const question = over ? 'Is it safe to unplug?' : 'Is the data safe yet?';
  const device = deviceAtRisk(scene);
  if (task?.settings.delete_every && !over && task.state !== 'unborn' && scene.spanNs > 0) {
    const reason: Reason = {
      glyph: 'clean',
      text: say`It ${term('need not be:')} the files are soon deleted`,
      note: 'what is still in memory then is never written',
      setting: settingAmong(scene, ['TASK.delete_every'], undefined, task.totals.task),
    };
    return {
      caption: say`${lead}, and deletes its files soon after writing them.`,
      why: { question, reasons: [reason] },
    };
  }
  const passing = task && !over && device && passingThrough(scene, task, device);
  if (passing)
    return {
      caption: say`${lead}, and its data is ${WRITTEN} as fast as it comes.`,
      why: { question, reasons: passing },
    };
  if (at_risk_bytes === 0 || !device) {
    const written = scene.devices.reduce((total, { row }) => total + row.written_bytes, 0);
    const reason: Reason = {
      glyph: 'durable',
      text: say`${term('Yes:')} nothing is ${scene.level > 0 ? 'at risk' : 'unsaved'}`,
      note:
        scene.level > 0
          ? `no file needs the ${formatBytes(scene.level)} left in memory to survive`
          : written > 0
            ? `${formatBytes(written)} has been stored`
            : 'nothing has had to be stored',
      setting: settingAmong(
        scene,
        ['TASK.fsync_every', 'TASK.commands', ...HOLDING],
        undefined,
        task?.totals.task,
      ),
    };
    const clause = written > 0 ? say`all data is ${SAFE}` : say`nothing is ${UNSAVED}`;
    return { caption: say`${lead}, and ${clause}.`, why: { question, reasons: [reason] } };
  }
  const alone = scene.tasks.filter(({ writes }) => writes).length === 1;
  const own = scene.view.view_file.some((file) => file.task === task?.totals.task && file.at_risk_bytes > 0);
  const { clause, reasons } = holdUp(
    scene,
    device,
    lost_bytes === 0 ? 'the last of it' : own && alone ? 'its data' : 'some data',
  );
  const verdict: Reason = {
    glyph: 'dirty',
    text: say`${term('No:')} ${bytes(at_risk_bytes)} is at risk`,
    note:
      own && over
        ? 'though write() reported success'
        : at_risk_bytes > scene.level
          ? 'some has left the cache, and is not safe yet'
          : 'a power cut now would lose it',
  };
  const draining = own && over && device.writing && device.row.unsaved_bytes > 0;
  return {
    caption: draining
      ? say`${lead}, but ${term('some of its data', 'dirty')} has yet to reach ${theDevice(scene.run, device.row.device)}.`
      : say`${lead}, ${clause}.`,
    why: { question, reasons: shortened([verdict, ...reasons]) },
  };
}

function afterCut(scene: Scene): Story {
  const { lost_bytes, at_risk_bytes, at_risk_since_ns } = scene.view.machine;
  const device = deviceAtRisk(scene);
  const story = (outcome: Sentence, reasons: Reason[]): Story => ({
    caption: say`The power is cut, and ${outcome}.`,
    why: { question: 'What was lost?', reasons },
  });
  if (lost_bytes === 0 || !device)
    return story(say`nothing is lost: all that write() had accepted is ${SAFE}`, [
      {
        glyph: 'durable',
        text: say`${term('Nothing')} that was promised`,
        note:
          at_risk_bytes > 0 ? 'no write() had returned for what was on its way' : 'it had all been stored',
        setting: settingAmong(scene, HOLDING),
      },
    ]);
  const inDrive = scene.devices.find(({ row }) => row.volatile_bytes > 0);
  const cache = inDrive && volatileAt(scene, inDrive).place;
  const place = !cache ? say`memory` : scene.level > 0 ? say`memory or in ${cache}` : cache;
  return story(say`everything that was only in ${place} is ${term('lost', 'lost')}`, [
    { glyph: 'lost', text: say`${bytes(lost_bytes)} is gone`, note: 'though write() had reported success' },
    {
      glyph: 'dirty',
      text: say`because it was only in ${place}`,
      note: `the oldest of it for ${formatNs(scene.nowNs - at_risk_since_ns)}`,
    },
    ...(device.row.unsaved_bytes > 0 && device.writing
      ? deviceReasons(scene, device, 'write').slice(-1)
      : holdUp(scene, device, '').reasons.slice(-1)),
  ]);
}

function stopped(lead: string): (scene: Scene) => Story {
  return (scene) => {
    const { why, caption } = fateOf(scene, [lead]);
    return {
      why,
      caption:
        scene.view.machine.at_risk_bytes > 0 ? say`${lead}, with some data still ${UNSAVED}.` : caption,
    };
  };
}

export const ENDINGS: Record<Exclude<Member<'status'>, 'running'>, (scene: Scene) => Story> = {
  ended: stopped('The run is over'),
  power_cut: afterCut,
  event_budget: stopped('The run has used up its events'),
  memory_budget: stopped('The run has outgrown the simulator’s memory'),
  device_full: stopped('The run has stopped at a full device'),
  never_writes: stopped('The run has stopped, because the policy does not write'),
  never_lets_go: stopped('The run has stopped, because the policy does not let a writer go'),
  step_budget: stopped('The run has stopped, because the policy goes round and round'),
};
