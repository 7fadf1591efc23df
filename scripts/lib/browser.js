/** Finds the Chromium that tests and benchmarks drive: the system's, or else Playwright's own. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const find = (...names) =>
  [...(process.env.PATH ?? '').split(delimiter), '/usr/bin']
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export const systemChromium = () =>
  process.env.CHROMIUM ?? find('chromium', 'chromium-browser', 'google-chrome');

export const systemFirefox = () => process.env.FIREFOX ?? find('firefox-esr', 'firefox');

export const launchOptions = () => ({
  executablePath: systemChromium(),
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
