/** The start of embed.js: one classic script with the engine, the styles and the fonts in it. */
import { fontFiles } from '../lab/fonts';
import type * as Crash from './crash';
import { WritebackLab } from './element';
import { fillFrame } from './frame';

const script = document.currentScript as HTMLScriptElement | null;

let crash: Promise<typeof Crash> | undefined;

/** It is a classic script too, since a module could not be fetched from every origin. */
function loadCrash(): Promise<typeof Crash> {
  return (crash ??= new Promise((resolve, reject) => {
    const src = new URL('embed-crash.js', WritebackLab.home).href;
    const onload = (): void =>
      resolve((window as unknown as { WritebackLabCrash: typeof Crash }).WritebackLabCrash);
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror: reject }));
  }));
}

// A page may have one copy of the script for each figure.
if (!customElements.get('writeback-lab')) {
  // Fonts cannot be declared inside a shadow tree.
  for (const [family, weight, source] of fontFiles())
    document.fonts.add(new FontFace(family, source, { weight }));
  WritebackLab.home = new URL('./', script?.src ? script.src : document.baseURI).href;
  WritebackLab.loadCrash = loadCrash;
  customElements.define('writeback-lab', WritebackLab);
}
if (script?.hasAttribute('data-frame')) fillFrame(new WritebackLab());
