import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/lib/browser.js';

const port = Number(process.env.TEST_PORT ?? 4317);

// The built site is served under a sub-path, as it may be anywhere. `npm start` may be running too.
const baseURL = `http://127.0.0.1:${port}/course/lab/`;

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  fullyParallel: true,
  snapshotPathTemplate: 'tests/fixtures/stages/{arg}{ext}',
  reporter: 'list',
  use: { baseURL, viewport: { width: 1440, height: 900 }, launchOptions: launchOptions() },
  webServer: {
    command: `node node_modules/vite/bin/vite.js preview --host 127.0.0.1 --port ${port} --strictPort --bypass-lock --base /course/lab/`,
    url: baseURL,
  },
});
