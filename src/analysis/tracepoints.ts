/** The kernel's writeback tracepoints as ftrace prints them. wasm-core/kernels/linux/tracepoints.c fills them in. */
import type { Member } from '../engine/abi';
import type { Firing } from '../engine/tracepoint-log';
import { kernelOf } from '../scenario/parts';
import { TRACEPOINTS } from '../scenario/parts/declared';
import type { Scenario } from '../scenario/scenario';

export const tracepointsOf = (scenario: Scenario): Member<'tracepoint'>[] =>
  kernelOf(scenario)
    .all('tracepoints')
    .flatMap((own) => Object.keys(own) as Member<'tracepoint'>[])
    .filter((name) => !TRACEPOINTS[name].silentIf?.(scenario));

export interface TraceLine {
  /** The task, CPU, time and tracepoint. */
  readonly head: string;
  readonly fields: readonly { readonly text: string; readonly meaning: string }[];
}

const FIRST_PID = 100;

/** `group` is the number of the thread's cgroup. */
export function traceLine(kernel: string, comm: string, firing: Firing, group = 0): TraceLine {
  const { atNs, tracepoint, thread, cpu, device } = firing;
  const { fields: declared, ofDevice, bare } = TRACEPOINTS[tracepoint];
  const { lacks = [], namesCgroup } = kernelOf({ kernel }).all('traceFormat')[0] ?? {};
  const fields = Object.entries(declared).flatMap(([name, meaning], index) =>
    lacks.includes(name) ? [] : [{ text: `${bare ? '' : `${name}=`}${firing.fields[index] ?? 0}`, meaning }],
  );
  const task = `${comm.slice(0, 15).padStart(16)}-${String(FIRST_PID + thread).padEnd(7)}`;
  const seconds = (Math.floor(atNs / 1e3) / 1e6).toFixed(6).padStart(13);
  return {
    head: `${task} [${String(cpu).padStart(3, '0')}] ${seconds}: ${tracepoint}:`,
    fields: ofDevice
      ? [
          { text: `bdi 8:${16 * device}:`, meaning: 'The device, by its major and minor number' },
          ...fields,
          ...(namesCgroup ? [{ text: `cgroup_ino=${1 + group}`, meaning: 'The cgroup: 1 is the root' }] : []),
        ]
      : fields,
  };
}

export const lineText = ({ head, fields }: TraceLine): string =>
  [head, ...fields.map(({ text }) => text)].join(' ');
