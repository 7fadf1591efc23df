/** Links: `#/lab?v=1&preset=usb-stick&vm.dirty_bytes=16MiB&t=12.5`. They are untrusted input. */
import { CHALLENGE_KEYS, challengeFrom, checkChallenge, pairsOfChallenge, type Challenge } from './challenge';
import { applyChanges, changesBetween, parseChange, type Change, type Recipe } from './changes';
import { requireAtMost } from './check';
import { DISPLAY_KEYS, displayFrom, pairsOfDisplay, readSpeed, type Display } from './display';
import { InputError, quote } from './input-error';
import { LIMITS } from './limits';
import { findSlot, requireSlot } from './names';
import { pack, unpack } from './pack';
import { DEFAULT_PRESET, PRESETS, requirePreset } from './presets';
import type { Scenario } from './scenario';
import { readMoment } from './values';

export const LINK_VERSION = 1;
const ROUTE = '/lab';
const REFERENCE = 'A:';
const ANSWER = 'my:';

export type { Recipe } from './changes';

export interface Link extends Recipe {
  /** The playhead, in seconds. */
  readonly t?: number;
  /** The length of the timeline's window, in seconds. */
  readonly zoom?: number;
  /** Simulated seconds per second, if the pace is not automatic. The stage's motions depend on it. */
  readonly speed?: number;
  /** The panel that the Details drawer is open at. */
  readonly details?: string;
  /** The run that it is compared with. Its keys begin with `A:`. */
  readonly reference?: Recipe;
  readonly display?: Display;
  /** With one, the plain keys are its start, and those that begin with `my:` are the student's changes. */
  readonly challenge?: Challenge;
}

export function baseOf(recipe: Recipe): Scenario {
  return typeof recipe.base === 'string' ? requirePreset(recipe.base).scenario : recipe.base;
}

export function scenarioOf(recipe: Recipe): Scenario {
  return applyChanges(baseOf(recipe), recipe.changes);
}

export function withChanges(link: Link, changes: readonly Change[]): Link {
  // A new kernel takes away the settings that it lacks, even those that the link had changed.
  if (link.changes.length > 0 && changes.some((change) => change.name === 'kernel'))
    return { ...link, base: scenarioOf(link), changes };
  return { ...link, changes: [...link.changes, ...changes] };
}

/** The most readable recipe for a scenario: changes to a preset of the same shape, if there is one. */
export function recipeFor(scenario: Scenario): Recipe {
  const recipes = PRESETS.flatMap((preset) => {
    const changes = changesBetween(preset.scenario, scenario);
    return changes ? [{ base: preset.name, changes }] : [];
  });
  return recipes.sort((a, b) => a.changes.length - b.changes.length)[0] ?? { base: scenario, changes: [] };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new InputError(
      `This link is damaged at ${quote(text)}. It may have been cut short when it was copied.`,
    );
  }
}

export function checkVersion(version: string): void {
  if (version === String(LINK_VERSION)) return;
  throw new InputError(
    /^\d+$/.test(version) && Number(version) > LINK_VERSION
      ? `This link has version ${quote(Number(version))}, so it was made by a newer Writeback Lab. This one reads version ${LINK_VERSION}.`
      : `This link is damaged: its version, v, is ${quote(version)} and should be ${LINK_VERSION}.`,
  );
}

/** Reads a whole address or only its fragment. The changes are not checked until they are applied. */
export function parseLink(address: string): Link {
  requireAtMost('characters in a link', address.length, LIMITS.textBytes);
  const fragment = address.includes('#') ? address.slice(address.indexOf('#') + 1).trim() : '';
  const [route = '', ...query] = fragment.split('?');
  const pairs = query.join('?').split('&').filter(Boolean);
  // The version comes first, because a newer link may differ in every other way.
  checkVersion(pairs.find((pair) => pair.startsWith('v='))?.slice(2) ?? String(LINK_VERSION));
  if (!['', '/', ROUTE, `${ROUTE}/`].includes(route))
    throw new InputError(
      `This link leads to ${quote(route)}, which is not a scenario. Those are at ${ROUTE}.`,
    );
  requireAtMost('settings in a link', pairs.length, LIMITS.changes);

  const all = pairs.map((pair) => parseChange(decode(pair)));
  const prefixed = (prefix: string): Change[] =>
    all
      .filter(({ name }) => name.startsWith(prefix))
      .map(({ name, value }) => ({ name: name.slice(prefix.length), value }));
  const others = [...DISPLAY_KEYS, ...CHALLENGE_KEYS];
  const link = linkFrom(
    all.filter(
      ({ name }) => !name.startsWith(REFERENCE) && !name.startsWith(ANSWER) && !others.includes(name),
    ),
  );
  const recipeIn = ({ base, changes }: Link): Recipe => ({ base, changes });
  const [display, challenge] = [displayFrom(all), challengeFrom(recipeIn(link), all)];
  return {
    ...withChanges(link, prefixed(ANSWER)),
    ...(prefixed(REFERENCE).length > 0 && { reference: recipeIn(linkFrom(prefixed(REFERENCE))) }),
    ...(display && { display }),
    ...(challenge && { challenge }),
  };
}

/** Throws unless all that the link names can be run. */
export function checkLink<T extends Link>(link: T): T {
  const scenario = scenarioOf(link);
  if (link.reference) scenarioOf(link.reference);
  if (link.challenge) checkChallenge(link.challenge, scenarioOf(link.challenge.start));
  // A slider that the kernel lacks is left out, since another slider may change the kernel.
  for (const name of link.display?.sliders ?? [])
    if (!findSlot(baseOf(link), name) && !link.display?.sliders?.includes('kernel'))
      requireSlot(scenario, name);
  return link;
}

function linkFrom(pairs: readonly Change[]): Link {
  const own = new Map<string, string>();
  const changes: Change[] = [];
  for (const change of pairs) {
    if (['v', 'preset', 's', 't', 'zoom', 'speed', 'details'].includes(change.name))
      own.set(change.name, change.value);
    else changes.push(change);
  }
  const packed = own.get('s');
  if (packed !== undefined && own.has('preset'))
    throw new InputError('This link has both a preset and a scenario (s). It can have only one.');
  const moment = (name: string): number | undefined =>
    own.has(name) ? readMoment(name, own.get(name)) : undefined;
  const base =
    packed === undefined ? requirePreset(own.get('preset') ?? DEFAULT_PRESET).name : unpack(packed);
  const [speed, details] = [readSpeed(own.get('speed')), own.get('details')];
  return {
    base,
    changes,
    t: moment('t'),
    zoom: moment('zoom'),
    ...(speed && { speed }),
    ...(details && { details }),
  };
}

const encode = (text: string): string =>
  encodeURIComponent(new TextDecoder().decode(new TextEncoder().encode(text)))
    .replaceAll('%2F', '/')
    .replaceAll('%40', '@');

/** Seconds to the nanosecond, never in exponent form. */
export function writeSeconds(seconds: number): string {
  return seconds.toFixed(9).replace(/\.?0+$/, '');
}

const packedWords = new WeakMap<Scenario, string>();

function packOnce(scenario: Scenario): string {
  const word = packedWords.get(scenario) ?? pack(scenario);
  packedWords.set(scenario, word);
  return word;
}

const writePair = ({ name, value }: Change): string => `${encode(name)}=${encode(value)}`;

const pairsOf = ({ base, changes }: Recipe): string[] => [
  typeof base === 'string' ? `preset=${base}` : `s=${packOnce(base)}`,
  ...changes.map(writePair),
];

/** A challenge is kept only while the scenario can still be told as changes to its start. */
function mainPairs(link: Link): string[] {
  const { challenge } = link;
  const answer = challenge && changesBetween(scenarioOf(challenge.start), scenarioOf(link));
  if (!challenge || !answer) return pairsOf(link);
  return [
    ...pairsOf(challenge.start),
    ...pairsOfChallenge(challenge).map(writePair),
    ...answer.map((change) => ANSWER + writePair(change)),
  ];
}

/** The fragment, from its `#` on. */
export function writeLink(link: Link): string {
  const pairs = [
    `v=${LINK_VERSION}`,
    ...mainPairs(link),
    ...(link.reference ? pairsOf(link.reference).map((pair) => REFERENCE + pair) : []),
    ...(link.t === undefined ? [] : [`t=${writeSeconds(link.t)}`]),
    ...(link.zoom === undefined ? [] : [`zoom=${writeSeconds(link.zoom)}`]),
    ...(link.speed === undefined ? [] : [`speed=${writeSeconds(link.speed)}`]),
    ...(link.details === undefined ? [] : [`details=${encode(link.details)}`]),
    ...pairsOfDisplay(link.display ?? {}).map((pair) => writePair(pair).replaceAll('%2C', ',')),
  ];
  return `#${ROUTE}?${pairs.join('&')}`;
}
