/** The start of embed.js: one classic script with the engine, the styles and the fonts in it. */
import { fontFiles } from '../lab/fonts';
import { WritebackLab } from './element';
import { fillFrame } from './frame';

const script = document.currentScript as HTMLScriptElement | null;

// A page may have one copy of the script for each figure.
if (!customElements.get('writeback-lab')) {
  // Fonts cannot be declared inside a shadow tree.
  for (const [family, weight, source] of fontFiles())
    document.fonts.add(new FontFace(family, source, { weight }));
  WritebackLab.home = new URL('./', script?.src ? script.src : document.baseURI).href;
  customElements.define('writeback-lab', WritebackLab);
}
if (script?.hasAttribute('data-frame')) fillFrame(new WritebackLab());
