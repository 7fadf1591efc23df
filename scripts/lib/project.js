/** What all scripts need: the project's files, and running other programs. No dependencies. */
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const inRoot = (path) => join(ROOT, path);

export function log(message) {
  process.stderr.write(`${message}\n`);
}

export function fail(message) {
  log(message);
  process.exit(1);
}

/** Every file at or under a path, relative to the root and sorted. */
export function filesUnder(path) {
  if (!existsSync(inRoot(path))) return [];
  if (!statSync(inRoot(path)).isDirectory()) return [path];
  return readdirSync(inRoot(path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

export function digestOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(`${file}\0`).update(readFileSync(inRoot(file)));
  return hash.digest('hex');
}

/** The first line of a program's version, or undefined if it is not installed. */
export function versionOf(program) {
  const result = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return result.status === 0 ? result.stdout.split('\n')[0].trim() : undefined;
}

/** Runs a program in the root, and ends this script if it fails. */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (result.error) fail(`Could not run ${program}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
}

/** Runs programs, each given with its arguments, on all cores. Afterwards it ends this script if any failed. */
export async function runAll(commands) {
  const waiting = [...commands];
  const failed = [];
  async function work() {
    while (waiting.length > 0) {
      const [program, ...args] = waiting.shift();
      const [status] = await once(spawn(program, args, { cwd: ROOT, stdio: 'inherit' }), 'exit').catch(
        (error) => fail(`Could not run ${program}: ${error.message}`),
      );
      if (status !== 0) failed.push([program, ...args].join(' '));
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) fail(failed.map((command) => `Failed: ${command.slice(0, 200)}`).join('\n'));
}

/** For steps whose output must stay off standard output. */
export const TO_STDERR = { stdio: ['ignore', 2, 2] };

/** The script behind a command of an installed package. */
export function toolPath(name, command = name) {
  const { bin } = JSON.parse(readFileSync(inRoot(`node_modules/${name}/package.json`), 'utf8'));
  return inRoot(`node_modules/${name}/${typeof bin === 'string' ? bin : bin[command]}`);
}

export function runTool(name, args, options) {
  run(process.execPath, [toolPath(name), ...args], options);
}
