/** The machine on the home page: an editor that saves now and then, and whenever the visitor does. */
import data from '../../../content/home.yaml';
import { writeSeconds, type Recipe } from '../../scenario/link';
import { readScenario } from '../../scenario/read';

const { label, machine } = data as { label: string; machine: object };

export const HOME_LABEL = label;

const BASE = readScenario({ version: 1, title: 'write() has returned. Where is your data?', ...machine });

/** There is a place in the picture for each page of this many saves. */
const SAVES = 6;

/** In seconds: the editor's first save, the gaps between its saves in turn, and the time after its last. */
const [FIRST_S, GAPS_S, REST_S] = [4, [12, 34], 48];

/** The times of all the saves, if these are the first. */
export function savesAfter(first: readonly number[]): number[] {
  const saves = first.length > 0 ? [...first] : [FIRST_S];
  while (saves.length < SAVES) saves.push((saves.at(-1) ?? 0) + (GAPS_S[(saves.length + 1) % 2] ?? 0));
  return saves;
}

/** With one more at this time, in place of those that were to come. Undefined if there is no room for it. */
export function withSave(saves: readonly number[], atS: number): number[] | undefined {
  const earlier = saves.filter((save) => save < atS);
  return earlier.length < SAVES ? savesAfter([...earlier, atS]) : undefined;
}

export function recipeFor(saves: readonly number[]): Recipe {
  const calls = saves.map(
    (at, index) => `sleep ${writeSeconds(Math.max(at - (saves[index - 1] ?? 0), 1e-6))}s, write thesis 12KiB`,
  );
  const changes = [
    { name: 'duration', value: `${Math.ceil((saves.at(-1) ?? 0) + REST_S)}s` },
    { name: 'editor.commands', value: calls.join(', ') },
  ];
  return { base: BASE, changes };
}
