import { once } from 'node:events';
import { createServer } from 'node:http';
import { test as base, expect } from '@playwright/test';

/** Serves a page of somebody else's, on another origin. It declares no charset, and its `body` may be changed. */
export async function serveHost(body) {
  const head = '<!doctype html><html lang="en"><title>Notes</title><link rel="icon" href="data:,"><body>';
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(head + host.body),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    body,
    address: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
  return host;
}

export const test = base.extend({
  host: async ({ page }, use) => {
    const host = await serveHost('');
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    await use((body) => {
      host.body = body;
      return page.goto(host.address);
    });
    host.close();
    expect(problems).toEqual([]);
  },
});
