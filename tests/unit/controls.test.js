import { describe, expect, it } from 'vitest';
import { frontSlots, offeredNames } from '../../src/lab/controls/front';
import { sideNames } from '../../src/lab/controls/sides';
import { spoken, unspoken } from '../../src/lab/controls/spoken';
import { parseLink, writeLink } from '../../src/scenario/link';
import { requireSlot, valueIn } from '../../src/scenario/names';
import { scenario } from './lab.js';

describe('values as people say them', () => {
  it.each([
    ['throttle', 'vm.dirty_expire_centisecs', '1200', '12 s'],
    ['throttle', 'vm.dirty_writeback_centisecs', '5', '50 ms'],
    ['throttle', 'duration', '3600', '60 min'],
    ['throttle', 'duration', '30.19', '30.19 s'],
    ['throttle', 'dd.count', '1000', '1,000'],
    ['throttle', 'disk.rate', '2621440', '2.5 MiB/s'],
    ['throttle', 'vm.dirty_ratio', '7', '7%'],
    ['richards-2000', 'seeker.write_size', '8191', '8,191 B'],
  ])('%s: %s=%s reads, and can be typed, as %s', (preset, name, value, words) => {
    const slotWith = (text) => requireSlot(scenario(preset, `${name}=${text}`), name);
    const slot = slotWith(value);
    expect(spoken(slot.setting, valueIn(slot))).toBe(words);
    expect(valueIn(slotWith(unspoken(words)))).toBe(valueIn(slot));
  });

  it('rounds an amount that nobody would say', () => {
    expect(spoken(requireSlot(scenario('throttle'), 'vm.dirty_bytes').setting, 599_852 * 1024)).toBe(
      '586 MiB',
    );
  });

  it('does not take a decimal comma for a thousand', () => {
    expect(['1,5 MiB', '0,125 s', '1,2345'].map(unspoken)).toEqual(['1,5 MiB', '0,125 s', '1,2345']);
  });
});

describe('the three sliders', () => {
  const front = (preset, sets, pinned) => {
    const changed = scenario(preset, ...sets);
    return frontSlots(changed, offeredNames(preset, changed), pinned).map(({ name }) => name);
  };

  it('never include a ratio that is off', () => {
    expect(front('throttle', ['vm.dirty_bytes=64MiB'])).toEqual([
      'vm.dirty_bytes',
      'vm.dirty_background_ratio',
      'dd.count',
    ]);
  });

  it.each([
    [['stick.rate'], ['vm.dirty_bytes', 'vm.dirty_background_ratio', 'stick.rate']],
    [['vm.dirty_ratio'], ['vm.dirty_ratio', 'vm.dirty_background_ratio', 'stick.rate']],
    [['cp.size'], ['vm.dirty_bytes', 'vm.dirty_background_ratio', 'cp.size']],
    [
      ['cp.size', 'stick.rate'],
      ['vm.dirty_bytes', 'stick.rate', 'cp.size'],
    ],
  ])('make room for %j', (pinned, names) => expect(front('usb-stick', [], pinned)).toEqual(names));
});

it('names the sides of a comparison by what differs, and twins by the one in charge', () => {
  expect(sideNames(scenario('usb-stick'), scenario('usb-stick', 'vm.dirty_bytes=16MiB'))).toEqual([
    'vm.dirty_ratio = 20%',
    'vm.dirty_bytes = 16 MiB',
  ]);
});

it('keeps the speed and the drawer in a link, and refuses a speed that is none', () => {
  const link = '#/lab?v=1&preset=throttle&t=3&speed=0.000001&details=locks';
  expect(writeLink(parseLink(link))).toBe(link);
  for (const speed of ['0', 'fast', '601', ''])
    expect(() => parseLink(`#/lab?speed=${speed}`)).toThrow(/speed cannot be .* auto, or .* to 600/);
});
