/** Finds the Chromium that tests and benchmarks drive: the system's, or else Playwright's own. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function systemChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? [...onPath, '/usr/bin/chromium'].find((path) => existsSync(path));
}

export const launchOptions = () => ({
  executablePath: systemChromium(),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});
