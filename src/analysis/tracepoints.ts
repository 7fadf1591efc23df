/** The kernel's writeback tracepoints as ftrace prints them. wasm-core/kernels/linux/tracepoints.c fills them in. */
import type { Member } from '../engine/abi';
import type { Firing } from '../engine/tracepoint-log';
import type { Scenario } from '../scenario/scenario';

type Tracepoint = Member<'tracepoint'>;

/** In the kernel's order, with what each means. */
const FIELDS: Record<Tracepoint, Readonly<Record<string, string>>> = {
  global_dirty_state: {
    dirty: 'Pages that are dirty, and not yet being written',
    writeback: 'Pages being written',
    unstable: 'Pages that an NFS server has yet to commit',
    bg_thresh: 'The background threshold, in pages',
    thresh: 'The limit that the settings ask for, in pages',
    limit: 'The hard limit, which follows thresh down only slowly',
    dirtied: 'Pages dirtied since boot',
    written: 'Pages written since boot',
  },
  balance_dirty_pages: {
    limit: 'The hard limit, in pages',
    setpoint: 'The level aimed for, in pages',
    dirty: 'Pages that are dirty or being written',
    bdi_setpoint: 'This device’s part of the setpoint',
    bdi_dirty: 'This device’s part of dirty',
    dirty_ratelimit: 'The base rate for each writer, in KiB/s',
    task_ratelimit: 'The base rate times the position ratio, in KiB/s',
    dirtied: 'Pages that the writer has to pay for',
    dirtied_pause: 'Pages that it was allowed before this check',
    paused: 'Time in this call so far, in ms',
    pause: 'The sleep, in ms. At 0 or below there is none',
    period: 'What the pages should take at task_ratelimit, in ms',
    think: 'Time since its last pause ended, in ms',
  },
  bdi_dirty_ratelimit: {
    write_bw: 'The device’s estimated bandwidth, in KiB/s',
    awrite_bw: 'The same, smoothed',
    dirty_rate: 'How fast all its writers have dirtied lately, in KiB/s',
    dirty_ratelimit: 'The base rate for each writer, after this update',
    task_ratelimit: 'What each writer was allowed',
    balanced_dirty_ratelimit: 'The base rate at which the level would hold still',
  },
  writeback_dirty_throttle: { '': 'The sleep, in ms' },
};

export function tracepointsOf({ kernel, wait_for_completions }: Scenario): Tracepoint[] {
  if (kernel === 'linux-3.1' || wait_for_completions) return ['global_dirty_state'];
  if (kernel === 'linux-ioless-2011') return ['writeback_dirty_throttle', 'global_dirty_state'];
  return kernel === 'linux-3.2' || kernel === 'linux-6.1'
    ? ['balance_dirty_pages', 'bdi_dirty_ratelimit', 'global_dirty_state']
    : [];
}

export interface TraceLine {
  /** The task, CPU, time and tracepoint. */
  readonly head: string;
  readonly fields: readonly { readonly text: string; readonly meaning: string }[];
}

const FIRST_PID = 100;

export function traceLine(kernel: string, comm: string, firing: Firing): TraceLine {
  const { atNs, tracepoint, thread, cpu, device } = firing;
  const absent = kernel === 'linux-6.1' ? ['unstable'] : ['period', 'think'];
  const fields = Object.entries(FIELDS[tracepoint]).flatMap(([name, meaning], index) =>
    absent.includes(name) ? [] : [{ text: `${name && `${name}=`}${firing.fields[index] ?? 0}`, meaning }],
  );
  const ofDevice = tracepoint === 'balance_dirty_pages' || tracepoint === 'bdi_dirty_ratelimit';
  const task = `${comm.slice(0, 15).padStart(16)}-${String(FIRST_PID + thread).padEnd(7)}`;
  const seconds = (Math.floor(atNs / 1e3) / 1e6).toFixed(6).padStart(13);
  return {
    head: `${task} [${String(cpu).padStart(3, '0')}] ${seconds}: ${tracepoint}:`,
    fields: [
      ...(ofDevice
        ? [{ text: `bdi 8:${16 * device}:`, meaning: 'The device, by its major and minor number' }]
        : []),
      ...fields,
      ...(ofDevice && kernel === 'linux-6.1' ? [{ text: 'cgroup_ino=1', meaning: 'The root cgroup' }] : []),
    ],
  };
}

export const lineText = ({ head, fields }: TraceLine): string =>
  [head, ...fields.map(({ text }) => text)].join(' ');
