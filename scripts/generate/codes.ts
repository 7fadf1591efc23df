/** Gives numbers to new names. */
import { choicesInOrder } from '../../src/engine/setting-codes';
import { ALL_PARTS } from '../../src/scenario/parts';
import { ENUMS } from '../../src/scenario/parts/declared';
import { CODES } from '../../src/scenario/parts/numbering';
import { SETTINGS, uniqueName } from '../../src/scenario/settings';

type Lists = Readonly<Record<string, readonly string[] | undefined>>;

/** Each list as it was, followed by its new names. To drop a name would renumber those after it. */
export function extended(known: Lists, declared: Lists): Record<string, string[]> {
  return Object.fromEntries(
    Object.keys({ ...known, ...declared }).map((list) => {
      const [old = [], now = []] = [known[list], declared[list]];
      const twice = now.find((name, at) => now.indexOf(name) < at);
      if (twice) throw new Error(`${twice} is declared twice in “${list}”.`);
      const gone = old.find((name) => !now.includes(name));
      if (gone)
        throw new Error(
          `No part declares ${gone}, which has a number in “${list}” of src/scenario/parts/codes.json. Rename it there too, or delete it there if no release has had it.`,
        );
      return [list, [...new Set([...old, ...now])]];
    }),
  );
}

export const NUMBERED = extended(CODES, {
  ...Object.fromEntries(Object.entries(ENUMS).map(([name, members]) => [name, Object.keys(members)])),
  settings: SETTINGS.map(uniqueName),
  ...Object.fromEntries(
    SETTINGS.filter((setting) => setting.unit === 'choice').map((setting) => [
      `choices of ${uniqueName(setting)}`,
      choicesInOrder(setting),
    ]),
  ),
  'first metrics': ALL_PARTS.all('metrics').flatMap((groups) =>
    groups.flatMap(({ names }) => names.slice(0, 1)),
  ),
});

export const codesFile = (): string => `${JSON.stringify(NUMBERED, null, 2)}\n`;
