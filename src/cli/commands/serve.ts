/** `serve`: the built site, from beside this program. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError, quote } from '../../scenario/input-error';
import { print, warn } from '../terminal';

interface Options {
  readonly port: string;
  readonly host: string;
  readonly open?: boolean;
}

const LOOPBACK = /^(?:127\.|::1$)/;
const EVERYWHERE = ['0.0.0.0', '::'];

function whyNot({ code, message }: NodeJS.ErrnoException, { host, port }: Options): string {
  const another = 'Choose another with --port, or any free one with --port 0.';
  if (code === 'EADDRINUSE') return `Port ${port} is taken. ${another}`;
  if (code === 'EACCES') return `You may not use port ${port}. ${another}`;
  return `--host cannot be ${quote(host)}. It takes a name or an address of this machine (${message}).`;
}

async function listen(options: Options): Promise<AddressInfo> {
  const { host, port } = options;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new InputError(`--port cannot be ${quote(port)}. It takes a whole number from 0 to 65535.`);
  // Node would take this for every address.
  if (host.trim() === '')
    throw new InputError('--host is empty. It takes a name or an address of this machine.');
  const site = join(dirname(fileURLToPath(import.meta.url)), '..', 'dist');
  if (!existsSync(join(site, 'index.html')))
    throw new InputError(`There is no site in ${site}. Build it with “npm run build”.`);

  const { default: serveStatic } = await import('serve-static');
  // It looks at the disk for each request, so the site can be rebuilt or upgraded meanwhile.
  const files = serveStatic(site, { acceptRanges: false, extensions: ['html'] });
  const server = createServer((request, response) => {
    files(request, response, (error) => {
      if (response.headersSent) response.destroy();
      else
        response
          .writeHead(error ? 500 : 404, { 'Content-Type': 'text/plain' })
          .end(error ? 'The file could not be read.\n' : 'Not found.\n');
    });
  });
  await once(server.listen(Number(port), host), 'listening').catch((error: unknown) => {
    throw new InputError(whyNot(error as NodeJS.ErrnoException, options));
  });
  return server.address() as AddressInfo;
}

async function serve(options: Options): Promise<void> {
  const { address, family, port } = await listen(options);
  const host = EVERYWHERE.includes(address) ? 'localhost' : family === 'IPv6' ? `[${address}]` : address;
  const url = `http://${host}:${port}/`;
  print(`Writeback Lab is at ${url} (Ctrl-C stops it)`);
  if (!LOOPBACK.test(address)) warn('note: Other machines can reach it too.');
  if (!(options.open ?? process.stdout.isTTY)) return;
  const { default: open } = await import('open');
  await open(url).catch(() => warn('note: No browser could be started. Open that address in one.'));
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the lab to a browser')
    .option('--port <PORT>', 'the port; 0 takes any that is free', '5173')
    .option('--host <HOST>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('--open', 'open a browser (the default on a terminal)')
    .option('--no-open', 'do not')
    .action(serve);
}
