/** Undefined if it is no address. URL.parse and URL.canParse are newer than the oldest browsers that the site runs in. */
export function urlOf(address: string, base?: string): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}
