/** The colour tokens of tokens.css, for drawing on a canvas. */

const TOKENS = [
  'dirty',
  'writing',
  'durable',
  'waiting',
  'lost',
  'erase',
  'clean',
  'outline',
  'page',
  'panel',
  'ground',
  'rule',
  'text',
  'muted',
] as const;

export type Colour = (typeof TOKENS)[number];
export type Palette = Readonly<Record<Colour, string>>;

export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    TOKENS.map((token) => [token, style.getPropertyValue(`--${token}`).trim()]),
  ) as Palette;
}
