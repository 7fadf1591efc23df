/** How a setting looks to the engine: a 64-bit integer within a range. */
import { LIMITS } from '../scenario/limits';
import { inOrder } from '../scenario/parts/numbering';
import { readScript } from '../scenario/script';
import {
  PPM_PER_PERCENT,
  uniqueName,
  type ChoiceSetting,
  type Setting,
  type Value,
} from '../scenario/settings';

export const NS_PER_S = 1e9;

export function toNs(seconds: number): number {
  return Math.round(seconds * NS_PER_S);
}

/** A choice's place in this list is its number, wherever a menu shows it. */
export const choicesInOrder = (setting: ChoiceSetting): string[] =>
  inOrder(`choices of ${uniqueName(setting)}`, setting.choices, String);

export function encodeValue(setting: Setting, value: Value, names: readonly string[] = []): number {
  switch (setting.unit) {
    case 'choice':
      return choicesInOrder(setting).indexOf(String(value));
    case 'device':
    case 'group':
      return names.indexOf(String(value));
    case 'script':
      return setting.language ? 0 : readScript(String(value)).steps.length;
    case 'seconds':
      return toNs(Number(value));
    case 'percent':
      return setting.fine ? Math.round(Number(value) * PPM_PER_PERCENT) : Number(value);
    default:
      return Number(value);
  }
}

export interface EngineRange {
  readonly min: number;
  readonly max: number;
  readonly initial: number;
  readonly zeroAllowed: boolean;
}

export function engineRange(setting: Setting): EngineRange {
  if (setting.unit === 'device') return { min: 0, max: LIMITS.devices - 1, initial: 0, zeroAllowed: false };
  if (setting.unit === 'group') return { min: 0, max: LIMITS.groups, initial: 0, zeroAllowed: false };
  if (setting.unit === 'script') return { min: 0, max: LIMITS.scriptSteps, initial: 0, zeroAllowed: false };
  const initial = encodeValue(setting, setting.default);
  if (setting.unit === 'choice')
    return { min: 0, max: setting.choices.length - 1, initial, zeroAllowed: false };
  if (setting.unit === 'switch') return { min: 0, max: 1, initial, zeroAllowed: false };
  return {
    min: encodeValue(setting, setting.min),
    max: encodeValue(setting, setting.max),
    initial,
    zeroAllowed: setting.zero !== undefined || setting.twin !== undefined,
  };
}
