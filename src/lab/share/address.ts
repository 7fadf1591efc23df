/** The address at which other people find this site. */
import { writeLink, type Link } from '../../scenario/link';

/** The page's <meta name="writeback-lab-address">, if it has been filled in, and else where the page is. */
export function siteAddress(): string {
  const configured = document
    .querySelector<HTMLMetaElement>('meta[name=writeback-lab-address]')
    ?.content.trim();
  if (!configured) return location.href.replace(/#.*$/s, '');
  return /\/$|\.html$/.test(configured) ? configured : `${configured}/`;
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
