/** Installs and builds whatever is missing or stale. It logs to standard error only. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { TO_STDERR, digestOf, fail, filesUnder, inRoot, log, run, runTool } from './project.js';

function readJson(path) {
  return existsSync(inRoot(path)) ? JSON.parse(readFileSync(inRoot(path), 'utf8')) : undefined;
}

/** The versions that Vite runs on. */
export function supportsNode(version) {
  const [major, minor] = version.split('.').map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
}

export function requireNode() {
  if (!supportsNode(process.versions.node))
    fail(`Writeback Lab needs Node 22.12 or later, or Node 20 from 20.19 on. This is ${process.version}.`);
}

export function ensureInstalled() {
  const wanted = Object.entries(readJson('package.json').devDependencies);
  if (wanted.every(([name, version]) => readJson(`node_modules/${name}/package.json`)?.version === version))
    return;
  log('Installing packages…');
  // During `npm install --global` from git, npm passes its own flags down to this.
  const args = [
    'ci',
    '--global=false',
    '--location=project',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) run(process.execPath, [npm, ...args], TO_STDERR);
  else run('npm', args, { ...TO_STDERR, shell: process.platform === 'win32' });
}

const SHARED_INPUTS = [
  'src',
  'data',
  'content',
  'scripts/wasm-plugin.ts',
  'scripts/yaml-plugin.ts',
  'package.json',
  'package-lock.json',
];

function ensureBuilt(what, output, inputs, modes, config = 'vite.config.ts') {
  const stamp = inRoot(`node_modules/.writeback-lab-${modes[0]}`);
  const state = () =>
    digestOf([...inputs, config, output].flat().flatMap(filesUnder)) +
    (process.env.WRITEBACK_LAB_ADDRESS ?? '');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === state()) return;
  ensureInstalled();
  log(`Building ${what}…`);
  for (const mode of modes)
    runTool('vite', ['build', '--config', config, '--mode', mode, '--logLevel', 'warn'], {
      ...TO_STDERR,
      env: { ...process.env, NODE_ENV: 'production' },
    });
  writeFileSync(stamp, state());
}

export function ensureCli() {
  ensureBuilt('the command line', 'lib/cli.js', SHARED_INPUTS, ['cli']);
}

export function ensureLibrary() {
  ensureBuilt(
    'the library',
    ['lib/index.js', 'lib/index.d.ts', 'lib/playwright.js', 'lib/playwright.d.ts'],
    SHARED_INPUTS,
    ['library'],
    'vite.library.config.ts',
  );
}

export function ensureSite() {
  ensureBuilt(
    'the site',
    ['dist/index.html', 'dist/embed.js', 'dist/embed-crash.js', 'dist/writeback-lab.html'],
    [...SHARED_INPUTS, 'index.html', 'public', 'scripts/site-plugins.ts', 'scripts/help-plugin.ts'],
    ['production', 'embed', 'embed-crash', 'single'],
  );
}
