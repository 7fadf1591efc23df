/** How a link wants to be shown: in a lecture hall, or as a figure in another page. None of it changes the run. */
import { among } from './among';
import type { Change } from './changes';
import { InputError, quote } from './input-error';

export const FIGURE_PANELS = ['stage', 'caption', 'chart', 'lanes', 'why', 'step', 'power'] as const;
export const THEMES = ['auto', 'light', 'dark'] as const;

export type FigurePanel = (typeof FIGURE_PANELS)[number];

export interface Display {
  readonly projector?: boolean;
  readonly autoplay?: boolean;
  readonly theme?: (typeof THEMES)[number];
  readonly panels?: readonly FigurePanel[];
  readonly sliders?: readonly string[];
}

export const DISPLAY_KEYS = ['projector', 'autoplay', 'theme', 'panels', 'sliders'] as const;

const SLIDERS_MAX = 12;

/** In simulated seconds per second. */
export const SLOWEST = 1e-6;
export const FASTEST = 600;

/** Undefined for the automatic pace. */
export function readSpeed(text = 'auto'): number | undefined {
  if (text.trim() === 'auto') return undefined;
  const speed = Number(text);
  if (speed >= SLOWEST && speed <= FASTEST) return speed;
  throw new InputError(
    `speed cannot be ${quote(text)}. It takes auto, or simulated seconds per second from ${SLOWEST} to ${FASTEST}.`,
  );
}

export function displayFrom(pairs: readonly Change[]): Display | undefined {
  const display: { -readonly [Key in keyof Display]: Display[Key] } = {};
  for (const { name, value } of pairs) {
    const list = [...new Set(value.split(/[\s,]+/))].filter(Boolean);
    if (name === 'projector' || name === 'autoplay')
      display[name] = ['1', 'true'].includes(among(name, value, ['0', '1', 'false', 'true']));
    if (name === 'theme') display.theme = among(name, value, THEMES);
    if (name === 'panels') display.panels = list.map((panel) => among(name, panel, FIGURE_PANELS));
    if (name === 'sliders' && list.length > SLIDERS_MAX)
      throw new InputError(`sliders names ${list.length} settings. The limit is ${SLIDERS_MAX}.`);
    if (name === 'sliders') display.sliders = list;
  }
  return Object.keys(display).length > 0 ? display : undefined;
}

export const pairsOfDisplay = (display: Display): Change[] =>
  DISPLAY_KEYS.flatMap((name) => {
    const value = display[name];
    return value === undefined
      ? []
      : [{ name, value: String(typeof value === 'boolean' ? Number(value) : value) }];
  });
