/** A device’s queue of requests. */
import { plural } from '../../scenario/format';
import { theDevice, time } from '../words/phrases';
import { settingAmong } from '../words/reason';
import { say, term } from '../words/sentence';
import { toOwnWrite, type Part } from './part';

export const blockQueue = {
  causes: {
    queue_full: {
      glyph: 'waiting-io',
      brief: 'waits for a slot',
      settings: ['DEVICE.queue_slots'],
      tell: ({ device, limit }) => ({
        because: say`the queue for ${device} is full`,
        line: say`the queue is ${term('full')}`,
        note: `it holds ${plural(limit, 'request')}`,
      }),
      onward: toOwnWrite,
    },
    trim: {
      glyph: 'erase',
      brief: 'waits for a trim',
      settings: ['DEVICE.trim'],
      tell: ({ device }) => ({ because: say`${device} must be told of deleted data` }),
      onward: toOwnWrite,
    },
    cache_flush: {
      glyph: 'dirty',
      brief: 'waits for a flush',
      settings: ['DEVICE.cache_mode', 'DEVICE.cache_slots'],
      tell: ({ device }) => {
        const because = say`${device} must first empty its ${term('own cache', 'dirty')}`;
        return { because, gist: because, note: 'what is in there is not yet safe' };
      },
      onward: toOwnWrite,
    },
  },
  slowness: (scene, device, op) => {
    const [head] = device.requests;
    if (op === 'read' || head?.bytes !== 0 || !device.settings.flush_latency || device.cache)
      return undefined;
    const ns = Number(device.settings.flush_latency) * 1e9;
    return [
      {
        glyph: 'writing',
        text: say`because a flush takes ${theDevice(scene.run, device.row.device)} ${time(ns)}`,
        note: 'however little it holds',
        setting: settingAmong(scene, ['DEVICE.flush_latency'], device),
      },
    ];
  },
} satisfies Part;
