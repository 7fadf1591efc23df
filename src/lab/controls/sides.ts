/** The two sides of a comparison, named by what differs between them. */
import { differences } from '../../analysis/comparison';
import { findSlot, valueIn } from '../../scenario/names';
import type { Scenario } from '../../scenario/scenario';
import { isOff } from './consequence';
import { spoken } from './spoken';

const NAMED = 2;

export function sideNames(a: Scenario, b: Scenario): [string, string] {
  const differing = differences(a, b);
  if (differing.length === 0) return ['As it was pinned', 'The same, so far'];
  const nameOf = (scenario: Scenario, side: 'a' | 'b'): string => {
    const phrases = differing.flatMap(({ name, [side]: text }) => {
      const slot = findSlot(scenario, name);
      if (!slot) return text === undefined ? `no ${name}` : `${name}: ${text}`;
      // Of twins, each side is known by the one in charge.
      if (isOff(slot)) return [];
      if (slot.setting.unit === 'script') return `${name}: script ${side.toUpperCase()}`;
      return (name === 'kernel' ? '' : `${name} = `) + spoken(slot.setting, valueIn(slot));
    });
    return (
      phrases.slice(0, NAMED).join(', ') +
      (phrases.length > NAMED ? ` and ${phrases.length - NAMED} more` : '')
    );
  };
  return [nameOf(a, 'a'), nameOf(b, 'b')];
}
