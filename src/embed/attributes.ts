/** Turns the element's attributes into a link. */
import { isCrashLink } from '../pages/crash/route';
import { parseChange } from '../scenario/changes';
import { DISPLAY_KEYS, displayFrom, readSpeed } from '../scenario/display';
import { checkLink, parseLink, type Link } from '../scenario/link';
import { requirePreset } from '../scenario/presets';
import { readMoment } from '../scenario/values';

export const ATTRIBUTES = [
  'link',
  'preset',
  'set',
  't',
  'speed',
  'panels',
  'sliders',
  'autoplay',
  'theme',
  'base',
  'program',
  'mode',
];

/** Whether it is to show a crash program, and not a scenario. */
export const hasProgram = (element: Element): boolean =>
  element.hasAttribute('program') || isCrashLink(element.getAttribute('link') ?? '');

/** The other attributes go on top of `link`. */
export function linkIn(element: Element): Link {
  const given = (name: string): string | undefined => element.getAttribute(name) ?? undefined;
  const [address = '', preset, set = '', t] = ['link', 'preset', 'set', 't'].map(given);
  const link = parseLink(address.includes('#') ? address : `#/lab?${address}`);
  const pairs = DISPLAY_KEYS.flatMap((name) => {
    const value = given(name);
    return value === undefined ? [] : [{ name, value: value || (name === 'autoplay' ? '1' : '') }];
  });
  return checkLink({
    base: preset === undefined ? link.base : requirePreset(preset.trim()).name,
    // A space parts two settings only before a name and its "=", so a value may have spaces.
    changes: [
      ...link.changes,
      ...set
        .split(/\s+(?=[\w.@-]+=)|&/)
        .filter((pair) => pair.trim())
        .map(parseChange),
    ],
    t: t === undefined ? (link.t ?? 0) : readMoment('t', t),
    zoom: link.zoom,
    speed: element.hasAttribute('speed') ? readSpeed(given('speed')) : link.speed,
    display: { ...link.display, ...displayFrom(pairs), projector: undefined },
  });
}
