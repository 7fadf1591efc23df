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
