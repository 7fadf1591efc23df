/** What the command line and the library both do with a scenario that is asked for. */
import { InputError, quote } from './input-error';
import { recipeFor, scenarioOf, writeLink, type Link } from './link';
import { urlOf } from './url';

export { withChanges } from './link';

export const USUAL_SITE = 'http://localhost:5173/';

/** The address without its fragment. `option` is what the caller knows `site` as. */
export function readSite(site: string, option: string): string {
  if (!urlOf(site))
    throw new InputError(
      `${option} cannot be ${quote(site)}. It takes a whole address, as in https://example.org/lab/.`,
    );
  return site.replace(/#.*$/s, '');
}

/** The whole address of a link, at its most readable. */
export function addressOf(link: Link, site: string, option: string): string {
  const start = readSite(site, option);
  const scenario = scenarioOf(link);
  return start + writeLink(typeof link.base === 'string' ? link : { ...link, ...recipeFor(scenario) });
}
