/** Says when a run rests on defaults that were fitted to one particular machine. */
import { slotsOf, valueIn } from './names';
import type { Scenario } from './scenario';
import { isNumeric } from './settings';

export function fittedDefaultsNote(scenario: Scenario): string | undefined {
  const slots = slotsOf({ ...scenario, tasks: [] }).filter(
    (slot) => slot.setting.fittedTo && isNumeric(slot.setting) && valueIn(slot) === slot.setting.default,
  );
  const notes = [...new Set(slots.map(({ setting }) => setting.fittedTo))].map((machine) => {
    const names = slots.filter(({ setting }) => setting.fittedTo === machine).map(({ name }) => name);
    return `This run uses defaults that were fitted to ${machine}, and that another machine need not share: ${names.join(', ')}.`;
  });
  return notes.join(' ') || undefined;
}
