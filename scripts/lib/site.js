/** Opens the built site in Chromium, for benchmarks and pictures. */
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions, wholeChromium } from './browser.js';
import { ROOT } from './project.js';

/** Only an isolated page may measure its own memory and its workers'. */
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Gives `use` a function that opens a link's query, or a whole fragment, and returns the page once its run is shown. */
export async function withSite(use) {
  const server = await preview({
    root: ROOT,
    logLevel: 'error',
    preview: { port: 0, host: '127.0.0.1', headers: ISOLATED },
  });
  const browser = await chromium.launch(launchOptions(wholeChromium()));
  try {
    await use(async (query, options = {}, prepare = undefined) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
      await prepare?.(page);
      await page.goto(server.resolvedUrls.local[0] + (query.startsWith('#') ? query : `#/lab?v=1&${query}`));
      await page.locator('.caption p:not(:empty)').first().waitFor({ state: 'attached' });
      return page;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}
