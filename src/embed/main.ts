/** The start of embed.js: one classic script with the engine, the styles and the fonts in it. */
import mono from '@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2?inline';
import regular from '@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-400-normal.woff2?inline';
import bold from '@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-600-normal.woff2?inline';
import { WritebackLab } from './element';
import { fillFrame } from './frame';

const FONTS = [
  ['IBM Plex Sans', '400', regular],
  ['IBM Plex Sans', '600', bold],
  ['IBM Plex Mono', '400', mono],
] as const;

const script = document.currentScript as HTMLScriptElement | null;

// A page may have one copy of the script for each figure.
if (!customElements.get('writeback-lab')) {
  // Fonts cannot be declared inside a shadow tree. As bytes they need no leave from the page's policy.
  for (const [family, weight, url] of FONTS) {
    const bytes = Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));
    document.fonts.add(new FontFace(family, bytes, { weight }));
  }
  WritebackLab.home = new URL('./', script?.src ? script.src : document.baseURI).href;
  customElements.define('writeback-lab', WritebackLab);
}
if (script?.hasAttribute('data-frame')) fillFrame(new WritebackLab());
