/** Reads the row of `free` that tells of memory, in any of its units and layouts. */
import { formatBytes } from '../format';
import { KiB, MiB } from '../settings';

const POWERS = 'bkmgtp';
const ROW = /^\S+ ?: ((?:\d[\d.,]*(?:[BKMGTP]i?)?(?: |$)){6,7})$/;

/** The bytes in one unit, by the last option that names one. */
function unitOf(options: readonly string[], base: number): number {
  let unit = base;
  for (const option of options) {
    const [, word = '', binary] = /^--(?:(b)ytes|([kmgtp])(?:[ie]bi))$/.exec(option) ?? [];
    const decimal = /^--([kmgtp])(?:ilo|ega|iga|era|eta)$/.exec(option)?.[1];
    const letter = binary ?? (word || /^-(?!-).*([bkmg])/.exec(option)?.[1]);
    if (decimal) unit = 1000 ** POWERS.indexOf(decimal);
    else if (letter) unit = base ** POWERS.indexOf(letter);
  }
  return unit;
}

/** Total and dirtyable bytes, with a blank between. `options` are the command's, if the text shows it. */
export function memoryIn(
  text: string,
  headings: string,
  options: readonly string[] | undefined,
): { value: string; caveat?: string } | undefined {
  const cells = ROW.exec(text)?.[1]?.split(' ');
  if (!cells || (!/^(?:M[eé]m|Speicher)/i.test(text) && (!options || /^(?:Low|High)/.test(text))))
    return undefined;
  const base = options?.includes('--si') ? 1000 : KiB;
  const bare = Number(cells[0]);
  // With no command to go by, the smallest unit that makes a likely machine.
  const likely = bare >= 2 ** 32 ? 1 : ([KiB, MiB].find((size) => bare * size >= 512 * MiB) ?? KiB * MiB);
  const unit = options ? unitOf(options, base) : likely;
  const [total = 0, , free = 0, shared = 0, cache = 0, more = 0] = cells.map((cell) => {
    const [, letter, binary] = /([BKMGTP])(i?)$/.exec(cell) ?? [];
    const size = letter ? (binary ? KiB : base) ** POWERS.indexOf(letter.toLowerCase()) : unit;
    return parseFloat(cell.replace(',', '.')) * size;
  });
  // The wide layout and the old one give buffers and cache a column each.
  const split = cells.length === 7 || headings.endsWith('cached');
  const dirtyable = Math.max(0, free + cache + (split ? more : 0) - shared);
  const guessed = !options && !Number.isNaN(bare);
  return {
    value: `${Math.round(total)} ${Math.round(dirtyable)}`,
    caveat: guessed
      ? `The command is not shown, so its unit is taken to be ${formatBytes(unit)}.`
      : undefined,
  };
}
