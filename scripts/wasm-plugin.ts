import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import type { Plugin } from 'vite';

/**
 * Puts the Wasm into the script, so that it needs no request: none is possible from a file or a sandboxed frame.
 * It is deflated first, because a server compresses Base64 of the plain bytes badly.
 */
export const wasm = (): Plugin => ({
  name: 'deflated-wasm',
  enforce: 'pre',
  load(path) {
    if (!path.endsWith('.wasm?deflated')) return null;
    const file = path.replace('?deflated', '');
    this.addWatchFile(file);
    const base64 = deflateRawSync(readFileSync(file), { level: 9 }).toString('base64');
    return { code: `export default '${base64}'`, moduleType: 'js' };
  },
});

/** Gives the home page's worker the small engine in place of the whole one. */
export function smallEngineAtHome(): Plugin {
  let atHome = false;
  return {
    name: 'small-engine-at-home',
    enforce: 'pre',
    buildStart({ input }) {
      atHome = Object.values(input).some((entry) => entry.endsWith('/editor-worker.ts'));
    },
    resolveId(source, importer) {
      return atHome && source === './engine.wasm?deflated'
        ? this.resolve('./small.wasm?deflated', importer)
        : null;
    },
  };
}
