import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';

/** Serves a page of somebody else's, on another origin. It declares no charset. */
export const test = base.extend({
  host: async ({ page }, use) => {
    let html = '';
    const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    await use((body) => {
      html = `<!doctype html><html lang="en"><title>Notes</title><link rel="icon" href="data:,"><body>${body}`;
      return page.goto(`http://127.0.0.1:${server.address().port}/`);
    });
    server.closeAllConnections();
    server.close();
    expect(problems).toEqual([]);
  },
});
