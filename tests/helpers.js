import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../lib/cli.js', import.meta.url));

export function cli(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 1e8, ...options });
}

export const cliJson = (...args) => JSON.parse(cli(args).stdout);
