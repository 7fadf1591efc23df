/** The address at which other people find this site. */
import { writeLink, type Link } from '../../scenario/link';

export const FIGURE_FLAG = 'figure';

const configuredAddress = (): string | undefined =>
  document.querySelector<HTMLMetaElement>('meta[name=writeback-lab-address]')?.content.trim();

/** The page's <meta name="writeback-lab-address">, if it has been filled in, and else where the page is. */
export function siteAddress(): string {
  const configured = configuredAddress();
  if (!configured) return location.href.replace(/#.*$/s, '');
  return /\/$|\.html$/.test(configured) ? configured : `${configured}/`;
}

/** What a snippet loads. The single file has nothing beside it, so it is its own frame and has no script. */
export function embedAddresses(): { frame: string; script?: string } {
  const site = new URL(siteAddress(), location.href);
  const alone = configuredAddress()
    ? /(?<!\/index)\.html$/.test(site.pathname)
    : import.meta.env.MODE === 'single';
  if (!alone) return { frame: new URL('embed.html', site).href, script: new URL('embed.js', site).href };
  site.searchParams.set(FIGURE_FLAG, '1');
  return { frame: site.href };
}

const attribute = (text: string): string =>
  text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll('&#38;', '&amp;');

export const iframeOf = (address: string, title: string, height: number): string =>
  `<iframe src="${attribute(address)}" title="${attribute(title)}" width="100%" height="${height}" style="border: 0" loading="lazy"></iframe>`;

/** The HTML that embeds a link’s fragment: an `iframe`, or else the element. */
export function snippetOf(kind: string, fragment: string, title: string, height: number): string {
  const { frame, script } = embedAddresses();
  return kind === 'iframe' || script === undefined
    ? iframeOf(frame + fragment, title, height)
    : `<script src="${attribute(script)}" async></script>\n<writeback-lab link="${attribute(fragment)}"></writeback-lab>`;
}

export const urlOf = (link: Link): string => siteAddress() + writeLink(link);

export function isLocal(address: string): boolean {
  const { protocol, hostname } = new URL(address, location.href);
  return protocol === 'file:' || /^((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname);
}

/** False if the browser would not. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
