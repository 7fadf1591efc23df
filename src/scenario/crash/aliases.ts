/** A script knows some parts of a program's paths only as `_1`, `_2` and so on. scenario.ts gives those out. */
import type { Wording } from '../changes';

export const unaliased = (path: string, aliases: Wording['aliases']): string =>
  path.replace(/(?<![^/])_\d+(?![^/])/g, (alias) => aliases[alias] ?? alias) || '/';
