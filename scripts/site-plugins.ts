/** What the site needs of Vite beyond its defaults. */
import { readFileSync } from 'node:fs';
import { finished, type Readable } from 'node:stream';
import type { HtmlTagDescriptor, Plugin } from 'vite';

/** Fills in the address that Share uses, from the environment. */
export function withAddress(html: string): string {
  const address = process.env.WRITEBACK_LAB_ADDRESS ?? '';
  if (address !== '' && !(URL.canParse(address) && address.startsWith('http')))
    throw new Error('WRITEBACK_LAB_ADDRESS must be a whole address, as in https://example.org/lab/.');
  const content = address && new URL(address).href.replaceAll('&', '&amp;');
  return html.replace(/(?<=name="writeback-lab-address" content=")/, () => content);
}

export const publicAddress = (): Plugin => ({ name: 'public-address', transformIndexHtml: withAddress });

/** Every page needs the shell and the text's fonts, so index.html asks for them before any script has run. */
export const preloadShell = (): Plugin => ({
  name: 'preload-shell',
  transformIndexHtml(_, { bundle = {}, chunk: entry }) {
    const shell = Object.values(bundle)
      .filter((file) => file.type === 'chunk')
      .find(({ name }) => name === 'shell');
    const scripts = shell ? [...shell.imports, shell.fileName] : [];
    const link = (file: string, attrs: object): HtmlTagDescriptor => ({
      tag: 'link',
      attrs: { ...attrs, crossorigin: true, href: `./${file}` },
      injectTo: 'head',
    });
    return Object.keys(bundle).flatMap((file) => {
      if (/-sans-.*\.woff2$/.test(file)) return link(file, { rel: 'preload', as: 'font' });
      return scripts.includes(file) && file !== entry?.fileName ? link(file, { rel: 'modulepreload' }) : [];
    });
  },
});

/** Puts the one script and the one style sheet of a library build into index.html, as writeback-lab.html. */
export const singleFile = (): Plugin => ({
  name: 'single-file',
  enforce: 'post',
  generateBundle(_, bundle) {
    const parts = Object.entries(bundle).map(([name, file]) => {
      Reflect.deleteProperty(bundle, name);
      return file.type === 'chunk'
        ? `<script>${file.code.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>`
        : `<style>${String(file.source)}</style>`;
    });
    const icon = `data:image/svg+xml,${encodeURIComponent(readFileSync('public/icon.svg', 'utf8'))}`;
    const source = withAddress(readFileSync('index.html', 'utf8'))
      .replace('/icon.svg', icon)
      .replace(/<script>.*<\/script>/s, () => parts.sort().reverse().join('\n'));
    this.emitFile({ type: 'asset', fileName: 'writeback-lab.html', source });
  },
});

/**
 * A classic script is read in the charset of the page that loads it, and only ASCII is the same in all of them.
 * The minifier's own option passes over tagged templates, which the captions are. A worker's script is also quicker to
 * hand over and to compile with one byte for each character.
 */
export const asciiOnly = (): Plugin => ({
  name: 'ascii-only',
  enforce: 'post',
  generateBundle(_, bundle) {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const file of Object.values(bundle))
      if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escaped);
  },
});

/** Vite's preview, which `npm start` runs, would keep the file of a cancelled download open. */
export const closeCancelled = (): Plugin => ({
  name: 'close-cancelled',
  configurePreviewServer({ middlewares }) {
    middlewares.use((_, response, next) => {
      response.once('pipe', (file: Readable) => finished(response, () => file.destroy()));
      next();
    });
  },
});
