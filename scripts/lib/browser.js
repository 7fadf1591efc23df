/** Finds the Chromium that tests and benchmarks drive: the system's, or else Playwright's own. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const FOLDERS = [...(process.env.PATH ?? '').split(delimiter), '/usr/bin'];

const find = (...names) =>
  names.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find((path) => existsSync(path));

/** The browser that people use. */
export const wholeChromium = () => find('chromium', 'chromium-browser', 'google-chrome');

/** The headless shell has no window of its own to draw, which saves a second of CPU time for each page. */
export const systemChromium = () =>
  process.env.CHROMIUM ?? find('chromium-headless-shell') ?? wholeChromium();

export const systemFirefox = () => process.env.FIREFOX ?? find('firefox-esr', 'firefox');

export const webKitDriver = () => find('WebKitWebDriver');

export const launchOptions = (executablePath = systemChromium()) => ({
  executablePath,
  args: [
    '--disable-gpu',
    // Text must come out the same on every machine, for the pictures that tests compare.
    '--font-render-hinting=none',
    '--disable-lcd-text',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});
