/** Packs the build, installs the tarball in an empty project with no network, and uses it there. */
import assert from 'node:assert/strict';
import { isAscii } from 'node:buffer';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import crossSpawn from 'cross-spawn';
import ts from 'typescript';
import { launchOptions } from '../../scripts/lib/browser.js';
import { ROOT, inRoot, toolPath } from '../../scripts/lib/project.js';

/** Those in dist/ must be served too. */
const EXPECTED_FILES = [
  'LICENSE',
  'README.md',
  'dist/index.html',
  'dist/embed.html',
  'dist/embed.js',
  'dist/embed-crash.js',
  'dist/writeback-lab.html',
  'dist/scenario.schema.json',
  'docs/library.md',
  'lib/cli.js',
  'lib/index.d.ts',
  'lib/index.js',
  'lib/playwright.d.ts',
  'lib/playwright.js',
];

const project = mkdtempSync(join(tmpdir(), 'writeback-lab '));
const installed = (path) => join(project, 'node_modules/writeback-lab', path);
const COMMAND = join(project, 'node_modules/.bin/writeback-lab');

// On Windows, npm and an installed command are .cmd files, which Node's own spawn refuses.
const spawnSync = crossSpawn.sync;

function output(program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

before(() => {
  const alone = ['--offline', '--ignore-scripts', '--no-audit', '--no-update-notifier', '--cache', 'cache'];
  writeFileSync(join(project, 'package.json'), '{}');
  output('npm', ['pack', ROOT, ...alone]);
  output('npm', ['install', readdirSync(project).find((name) => name.endsWith('.tgz')), ...alone]);
  copyFileSync(inRoot('tests/package/consumer.mts'), join(project, 'consumer.mts'));
});
after(() => rmSync(project, { recursive: true, maxRetries: 10 }));

test('the package has its files, and the library imports nothing', () => {
  assert.deepEqual(
    EXPECTED_FILES.filter((path) => !existsSync(installed(path))),
    [],
  );
  assert.deepEqual(
    ts.preProcessFile(readFileSync(installed('lib/index.js'), 'utf8'), true, true).importedFiles,
    [],
  );
});

function compile(module, moduleResolution, file = 'consumer.mts', more = {}) {
  const json = { module, moduleResolution, target: 'es2022', lib: ['es2022'], types: [] };
  const strictly = { strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true };
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...json, ...strictly, skipDefaultLibCheck: true, ...more },
    project,
  );
  const program = ts.createProgram([join(project, file)], options);
  assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost(options)), '');
  program.emit();
}

test('the library has types, and gives what the command prints', async () => {
  compile('esnext', 'bundler');
  compile('nodenext', 'nodenext');
  const used = await import(pathToFileURL(join(project, 'consumer.mjs')));
  const printed = JSON.parse(
    output(COMMAND, 'run throttle --set vm.dirty_bytes=16MiB --set duration=5 --json'.split(' ')),
  );
  assert.deepEqual({ ...used.result, engine_ms: 0 }, { ...printed, engine_ms: 0 });
  assert.deepEqual(used.hashes, [printed.trace_hash, printed.trace_hash]);
  assert.ok(used.names.includes('usb-stick'));
  assert.equal(used.columns.bytes_written[used.times.length - 1], 8 * 2 ** 20);
  assert.match(used.stopped, /disk is full/);
  assert.deepEqual(used.hazards, ['mixed']);
  assert.match(
    used.refusals.join('\n'),
    /mean throttle.*\ndevices is missing.*\n.*no option "seed".*\nset cannot be/,
  );
});

test('the examples in the docs run', () => {
  const examples = [...readFileSync(installed('docs/library.md'), 'utf8').matchAll(/```js\n([^]*?)```/g)];
  assert.ok(examples.length > 0);
  for (const [, code] of examples)
    assert.doesNotMatch(output(process.execPath, ['--input-type=module', '-e', code]), /undefined|^$/);
});

test('embed.js is ASCII, so it reads the same in a page of any charset', () => {
  assert.ok(isAscii(readFileSync(installed('dist/embed.js'))));
});

/** Node runs the script itself, since killing a .cmd file would leave its server running. */
async function serving(context, args, cwd = project) {
  const server = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  context.after(() => server.kill());
  for await (const [line] of on(server.stdout, 'data')) {
    const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(line) ?? [];
    if (address) return { address, port, pid: server.pid };
  }
}

for (const [name, args, cwd] of [
  ['serve', [installed('lib/cli.js'), 'serve']],
  ['npm start', ['scripts/launch.js', 'start', '--host', '127.0.0.1'], ROOT],
])
  test(
    `${name} closes the files of cancelled downloads`,
    { timeout: 60_000, skip: !existsSync('/proc/self/fd') },
    async (context) => {
      const { address, pid } = await serving(context, [...args, '--port', '0'], cwd);
      const descriptors = () => readdirSync(`/proc/${pid}/fd`).length;
      const atRest = descriptors();
      for (let round = 0; round < 40; round++) {
        const [response] = await once(get(`${address}writeback-lab.html`), 'response');
        response.destroy();
      }
      for (let tries = 0; tries < 100 && descriptors() > atRest + 2; tries++) await setTimeout(50);
      assert.ok(descriptors() <= atRest + 2, `${descriptors()} are open, and ${atRest} were at rest`);
    },
  );

test('serve gives the site, and only that, on loopback', { timeout: 60_000 }, async (context) => {
  const { address, port } = await serving(context, [installed('lib/cli.js'), 'serve', '--port', '0']);

  const page = await (await fetch(address, { headers: { range: 'bytes=9-2' } })).text();
  const assets = [...page.matchAll(/(?:src|href)="\.\/([^"]+)"/g)].map(([, path]) => path);
  assert.ok(assets.some((path) => path.endsWith('.js')));
  for (const path of [...assets, ...EXPECTED_FILES.flatMap((file) => file.split(/^dist\//).slice(1))]) {
    const response = await fetch(address + path);
    assert.ok(
      readFileSync(installed(`dist/${path}`)).equals(Buffer.from(await response.arrayBuffer())),
      path,
    );
    if (path.endsWith('.js')) assert.match(response.headers.get('content-type'), /javascript/);
  }
  for (const path of ['package.json', '..%2Fpackage.json', '%', '%00'])
    assert.equal((await fetch(address + path)).status, 404, path);

  for (const [given, message] of [
    [port, /Port \d+ is taken.*--port/],
    ['http', /--port cannot be "http"/],
  ]) {
    const { status, stdout, stderr } = spawnSync(COMMAND, ['serve', '--port', given], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('the docs’ test of a course page is typed, and passes', { timeout: 120_000 }, async (context) => {
  assert.ok(!existsSync(join(project, 'node_modules/@playwright')), 'Playwright is an optional peer');
  // As if the project had installed it, which would need the network.
  symlinkSync(inRoot('node_modules/@playwright'), join(project, 'node_modules/@playwright'), 'junction');
  const docs = readFileSync(installed('docs/testing-a-page.md'), 'utf8');
  const [html, example] = ['html', 'ts'].map((kind) => docs.split(`\`\`\`${kind}\n`)[1].split('```')[0]);
  assert.ok(example.trim().split('\n').filter(Boolean).length <= 10);
  mkdirSync(join(project, 'course'));
  writeFileSync(join(project, 'course/notes.spec.ts'), example);
  compile('nodenext', 'nodenext', 'course/notes.spec.ts', { skipLibCheck: true, noEmit: true });

  const { address } = await serving(context, [installed('lib/cli.js'), 'serve', '--port', '0']);
  writeFileSync(join(project, 'course/notes.html'), html.replaceAll('https://example.org/lab/', address));
  const config = {
    testDir: 'course',
    snapshotPathTemplate: 'course/{arg}{ext}',
    use: { baseURL: pathToFileURL(join(project, 'course/')).href, launchOptions: launchOptions() },
  };
  writeFileSync(join(project, 'playwright.config.js'), `module.exports = ${JSON.stringify(config)};`);
  const playwright = [toolPath('@playwright/test', 'playwright'), 'test', '--update-snapshots'];
  assert.match(output(process.execPath, playwright), /1 passed/);
  assert.ok(readFileSync(join(project, 'course/stick.png')).length > 10_000);
});
