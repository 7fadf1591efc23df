/** Which lanes a run has, and how tall each is. */
import type { Run } from '../../analysis/computed-run';
import { groupNameOf, hasPart, nameOfCopy } from '../../picture/words/names';
import { devicesOf } from '../../scenario/devices';
import { formatCount } from '../../scenario/format';

/** Lanes under one label. Many copies of a task share one, with a thin lane each. */
export interface LaneGroup {
  readonly label: string;
  readonly shortLabel: string;
  readonly kind: 'thread' | 'device' | 'commit';
  /** Numbers of lanes or of devices. */
  readonly members: readonly number[];
  readonly height: number;
  /** The lane of the copy that is picked out. Only a replay of the window has it. */
  readonly picked?: true;
}

const LANE_HEIGHT = 16;
export const LANE_GAP = 2;

export function laneGroups(run: Run, picked = -1): LaneGroup[] {
  const threads = run.opening.view_thread
    .map((thread, lane) => ({ ...thread, lane }))
    .filter((thread) => hasPart(run, thread));
  const single = (label: string, kind: LaneGroup['kind'], member: number, shortLabel = label): LaneGroup => ({
    label,
    shortLabel,
    kind,
    members: [member],
    height: LANE_HEIGHT,
  });
  const tasks = [...new Set(threads.map(({ task }) => task))].flatMap((task): LaneGroup[] => {
    const settings = run.scenario.tasks[task];
    const copies = threads.filter((thread) => thread.task === task);
    if (!settings) return [];
    if (Number(settings.count) <= 4)
      return copies.map(({ copy, lane }) => single(nameOfCopy(run, task, copy), 'thread', lane));
    const count =
      copies.length < Number(settings.count)
        ? `${copies.length} of ${formatCount(Number(settings.count))}`
        : `all ${copies.length}`;
    const height = copies.length * Math.max(Math.min(Math.floor(48 / copies.length), 8), 1.5);
    const first = run.report.report_thread.findIndex((row) => row.task === task);
    const own = picked >= first && picked < first + Number(settings.count);
    return [
      ...(own
        ? [{ ...single(nameOfCopy(run, task, picked - first), 'thread', -1), picked: true as const }]
        : []),
      {
        label: `${settings.name}, ${count}`,
        shortLabel: settings.name,
        kind: 'thread',
        members: copies.map(({ lane }) => lane),
        height: Math.max(height, LANE_HEIGHT),
      },
    ];
  });
  const all = devicesOf(run.scenario);
  const alike: LaneGroup[] =
    all.every(({ original }) => original === 0) &&
    all.length > 2 &&
    threads.every(({ task, device }) => task >= 0 || device < 0)
      ? [
          {
            label: `${all[0]?.name ?? ''}, all ${all.length}`,
            shortLabel: all[0]?.name ?? '',
            kind: 'device',
            members: all.map((_, device) => device),
            height: Math.max(24, 1.5 * all.length),
          },
        ]
      : [];
  const devices = all.flatMap(({ label: name }, device) => [
    ...threads
      .filter((thread) => thread.task < 0 && thread.device === device)
      .map(({ lane, role, thread }) =>
        single(`${role} (${groupNameOf(run, thread) ?? name})`, 'thread', lane, role),
      ),
    single(name, 'device', device),
    ...run.opening.view_commit
      .filter((row) => row.device === device)
      .map(() => single('COMMITs', 'commit', device)),
    ...run.opening.view_drive_cache
      .filter((row) => row.device === device)
      .map(() => single('cache to medium', 'commit', device, 'medium')),
  ]);
  const daemons = threads
    .filter(({ task, device }) => task < 0 && device < 0)
    .map(({ lane, role }) => single(role, 'thread', lane));
  return [...tasks, ...daemons, ...(alike.length > 0 ? alike : devices)];
}
