import { InputError, quote } from '../input-error';
import { suggestion } from '../names';
import { CONTAINER } from './container';
import { CRASH } from './crash';
import { DATABASES } from './databases';
import { EVERYDAY } from './everyday';
import { KRAUS_FLASH, KRAUS_RAMDISK } from './kraus';
import { PHILLIPS } from './phillips';
import { presetFrom, type Preset } from './preset';
import { RECORDED } from './recorded';
import { RECORDED_ON_EXT4 } from './recorded-ext4';
import { RICHARDS, RICHARDS_CCD } from './richards';
import { SAFETY } from './safety';
import { SSDS } from './ssd';
import { THROTTLE } from './throttle';
import { USB_STICK } from './usb-stick';
import { VAN_MAREN } from './van-maren';
import { WU } from './wu';

export type { Preset };

export const PRESETS: readonly Preset[] = [
  USB_STICK,
  THROTTLE,
  ...EVERYDAY,
  CONTAINER,
  ...DATABASES,
  ...SAFETY,
  CRASH,
  ...SSDS,
  RICHARDS,
  RICHARDS_CCD,
  KRAUS_FLASH,
  KRAUS_RAMDISK,
  ...VAN_MAREN,
  ...PHILLIPS,
  ...WU,
  ...RECORDED_ON_EXT4,
  ...RECORDED,
].map(presetFrom);
export const DEFAULT_PRESET = USB_STICK.name;

export function findPreset(name: unknown): Preset | undefined {
  return PRESETS.find((preset) => preset.name === name);
}

export function presetHint(name: string): string {
  const names = PRESETS.map((preset) => preset.name);
  return suggestion(name, names) || ` The presets are ${names.join(', ')}.`;
}

export function requirePreset(name: string): Preset {
  const preset = findPreset(name);
  if (!preset) throw new InputError(`There is no preset ${quote(name)}.${presetHint(name)}`);
  return preset;
}
