/** Where the crash page is. An embed asks this before it loads anything else of the page. */
export const ROUTE = '#/crash';

export const isCrashLink = (address: string): boolean => /#\/?crash\/?(\?|$)/.test(address);
