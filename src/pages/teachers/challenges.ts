/** The challenges in content/challenges. */
import * as z from 'zod';
import { baseFrom, changesOf, machineShape, settingsShape } from '../../analysis/documents/machine';
import { sealed, type Challenge } from '../../scenario/challenge';
import { conformingTo } from '../../scenario/json';

const shape = z.strictObject({
  title: z.string(),
  machine: machineShape,
  set: settingsShape.default({}),
  brief: z.string(),
  goals: z.array(z.string()),
  open: z.array(z.string()),
});

export interface NamedChallenge extends Challenge {
  readonly name: string;
  readonly title: string;
}

const files = import.meta.glob<unknown>('../../../content/challenges/*.yaml', {
  eager: true,
  import: 'default',
});

export const CHALLENGES: readonly NamedChallenge[] = Object.entries(files).map(([path, data]) => {
  const name = path.replace(/^.*\/(\d+-)?|\.yaml$/g, '');
  const { title, machine, set, brief, goals, open } = conformingTo(shape, data, `The challenge ${name}`);
  const changes = changesOf(typeof machine === 'string' ? { title, ...set } : set);
  return {
    name,
    title,
    ...sealed({ brief: brief.trim(), goals, open, start: { base: baseFrom(machine, title), changes } }),
  };
});
