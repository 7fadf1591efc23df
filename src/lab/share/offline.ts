/** writeback-lab.html with an address at which it opens, so that one file can carry a lesson or an assignment. */
import { InputError } from '../../scenario/input-error';
import { isLocal, siteAddress } from './address';

const START = 'writeback-lab-start';

/** A page that came from a file may not read that file again. */
let original: Document | undefined;

/** The single file calls this before anything changes its page. */
export function startOffline(): void {
  original = document.cloneNode(true) as Document;
  const start = document.querySelector<HTMLMetaElement>(`meta[name=${START}]`)?.content;
  if (start?.startsWith('#/') && location.hash === '')
    history.replaceState(null, '', location.href.replace(/#$/, '') + start);
}

async function singleFile(): Promise<Document> {
  if (original) return original.cloneNode(true) as Document;
  const response = await fetch('writeback-lab.html').catch(() => undefined);
  const page = new DOMParser().parseFromString(response?.ok ? await response.text() : '', 'text/html');
  // A server may answer with its own index, or with a page of its own.
  if (page.querySelector('meta[name=writeback-lab-address]') && !page.querySelector('script[src]'))
    return page;
  throw new InputError(
    'The offline file is made from writeback-lab.html, and that could not be fetched from beside this page.',
  );
}

export async function offlineFile(fragment: string): Promise<Blob> {
  const page = await singleFile();
  page.querySelector(`meta[name=${START}]`)?.remove();
  page.head.append(Object.assign(page.createElement('meta'), { name: START, content: fragment }));
  // Hand-ins then lead to the site, and not to a file on the student's computer.
  if (!isLocal(siteAddress()))
    page.querySelector('meta[name=writeback-lab-address]')?.setAttribute('content', siteAddress());
  return new Blob(['<!doctype html>\n', page.documentElement.outerHTML], { type: 'text/html' });
}
