/** A device that is a thread of the kernel, and so needs the CPU. */
import { atRate, perRequest } from '../words/cost';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import type { Part } from './part';

export const driver = {
  slowness: (scene, device, op) => {
    if (!device.driver) return undefined;
    // The time that raw flash takes over a request is mostly that of its erases, which are told apart.
    const each =
      !device.flash &&
      perRequest(scene, device, op, ['each request', 'DEVICE.completion_time', 'DEVICE.latency']);
    if (device.driver.state !== 'runnable')
      return [each || atRate(scene, device, op, device.row.rate_bytes_s)];
    return [
      {
        glyph: 'waiting-io',
        text: say`because its driver needs the ${term('CPU')}`,
        note: 'and another thread has it',
        setting: settingAmong(scene, ['machine.full_preemption', 'machine.cpus']),
      },
    ];
  },
} satisfies Part;
