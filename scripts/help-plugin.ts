import type { Plugin } from 'vite';

const HELP = /^( +help:)\s+(['"]).*\2,$/gm;
const MEANINGS = /^ {2}(causes|events|enums): \{\n[^]*?^ {2}\}/gm;
const MEANING = /^( +\w+:)\s+(['"]).*\2,$/gm;

const blanked = (text: string, line: RegExp): string => text.replace(line, "$1 '',");

/** A worker shows nobody the settings' help or the meanings of codes, which are half of what the parts declare. */
export const withoutHelp = (): Plugin => ({
  name: 'without-help',
  enforce: 'pre',
  transform: (code, path) =>
    path.includes('/src/scenario/parts/')
      ? { code: blanked(code, HELP).replace(MEANINGS, (block) => blanked(block, MEANING)), map: null }
      : null,
});
