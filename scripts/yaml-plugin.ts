import type { Plugin } from 'vite';
import { parse } from 'yaml';

/** Reads content files while building, so that the page needs no YAML parser. */
export const yaml = (): Plugin => ({
  name: 'yaml',
  transform: (text, path) =>
    path.endsWith('.yaml')
      ? {
          code: `export default ${JSON.stringify(parse(text, { merge: true }))}`,
          map: null,
          moduleType: 'js',
        }
      : null,
});
