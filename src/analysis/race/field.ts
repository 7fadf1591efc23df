/** A whole race, for the command line and the benchmark. */
import type { Engine } from '../../engine/engine';
import { requireAtMost } from '../../scenario/check';
import { SHIPPED } from '../../scenario/policy/shipped';
import { runHeats, winsOf, type Results } from './race';

interface Entrant {
  readonly name: string;
  readonly text: string;
}

/** What `race --json` prints of each policy. */
export interface Standing {
  readonly name: string;
  readonly shipped: boolean;
  readonly wins: number;
  readonly results: Results;
}

const ENTRANTS_MAX = 100;

/** The user's policies and then the shipped ones. A name that is taken gets a number. */
export function entrantsWith(own: readonly Entrant[]): Entrant[] {
  requireAtMost('policies in a race', own.length, ENTRANTS_MAX);
  const taken = new Set(SHIPPED.map(({ name }) => name));
  const named = own.map(({ name: wanted, text }) => {
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
    taken.add(name);
    return { name, text };
  });
  return [...named, ...SHIPPED];
}

export function raceOf(engine: Engine, entrants: readonly Entrant[]): Standing[] {
  const field = entrants.map(({ text }) => runHeats(engine, text));
  return entrants.map(({ name }, index) => {
    const results = field[index] ?? {};
    const shipped = SHIPPED.some((policy) => policy.name === name);
    return { name, shipped, wins: winsOf(results, field), results };
  });
}
