/** The bundled fonts, for where a style sheet cannot declare them: a worker, and a page that we are a guest in. */
import mono from '@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2?url';
import regular from '@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-400-normal.woff2?url';
import bold from '@fontsource/ibm-plex-sans/files/ibm-plex-sans-latin-600-normal.woff2?url';
import type { FontFile } from '../picture/easel';

/** A font that is in the script goes as bytes, which need no leave from the page's policy. */
const sourceOf = (url: string): FontFile[2] =>
  url.startsWith('data:')
    ? Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (letter) => letter.charCodeAt(0)).buffer
    : `url("${new URL(url, document.baseURI).href}")`;

export const fontFiles = (): FontFile[] => [
  ['IBM Plex Sans', '400', sourceOf(regular)],
  ['IBM Plex Sans', '600', sourceOf(bold)],
  ['IBM Plex Mono', '400', sourceOf(mono)],
];
