import react from '@vitejs/plugin-react';
import { defineConfig, type Rolldown, type UserConfig } from 'vite';
import { withoutHelp } from './scripts/help-plugin.ts';
import {
  asciiOnly,
  closeCancelled,
  preloadShell,
  publicAddress,
  singleFile,
} from './scripts/site-plugins.ts';
import { smallEngineAtHome, wasm } from './scripts/wasm-plugin.ts';
import { yaml } from './scripts/yaml-plugin.ts';

/** A bundle with everything in it, so that it starts quickly and needs nothing installed. */
const commandLine: UserConfig = {
  plugins: [wasm(), yaml()],
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'lib',
    emptyOutDir: false,
    license: { fileName: 'cli.licenses.md' },
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'cli.js', banner: '#!/usr/bin/env node' } },
  },
};

/**
 * These modules only define things, so a bundle leaves out those of which it uses nothing. The page thus goes without
 * the figures that only its worker draws, and the worker without presets and links.
 */
const DEFINING = /\/src\/(picture\/(figures|stage)\/|scenario\/(?!policy\/index))/;
const treeshake = { moduleSideEffects: (path: string) => !DEFINING.test(path) };

/** Each request costs a slow processor some milliseconds, so these and all that they import are one file. */
const FIRST_PICTURE = [
  'lab/hooks.ts',
  'lab/last-open.ts',
  'lab/controls/bring-up.ts',
  'lab/controls/keys.ts',
  'lab/Notices.tsx',
  'lab/caption/CaptionBar.tsx',
  'lab/controls/spoken.ts',
  'lab/controls/use-keys.ts',
  'lab/share/address.ts',
  'lab/stage/Stage.tsx',
  'pages/Fallback.tsx',
  'pages/Masthead.tsx',
];

const output: Rolldown.OutputOptions = {
  codeSplitting: {
    groups: [
      { name: 'react', test: /node_modules\/(react|react-dom)\// },
      { name: 'stage', test: (path) => FIRST_PICTURE.some((file) => path.endsWith(`/src/${file}`)) },
    ],
  },
  // Chromium then compiles them on another thread as they arrive, and not on the main one as they are called.
  postBanner: ({ name }) => (['react', 'stage'].includes(name) ? '//# allFunctionsCalledOnLoad' : ''),
};

/** On a slow machine the bundler would warn of how long its plugins take. */
const checks = { bundlerTimings: false };

const site: UserConfig = {
  base: './',
  plugins: [wasm(), yaml(), react(), publicAddress(), closeCancelled(), preloadShell()],
  // A classic worker is the only kind that also runs in a sandboxed frame and from a file.
  worker: {
    format: 'iife',
    plugins: () => [smallEngineAtHome(), wasm(), yaml(), withoutHelp(), asciiOnly()],
    rolldownOptions: { treeshake, checks },
  },
  preview: { port: 5173 },
  build: { chunkSizeWarningLimit: 1500, rolldownOptions: { treeshake, checks, output } },
};

/** One classic script with everything in it, added to dist/. */
const allInOne = (
  entry: string,
  more: UserConfig['plugins'],
  name = 'WritebackLab',
  file = 'embed.js',
): UserConfig => ({
  ...site,
  plugins: [wasm(), yaml(), react(), ...(more ?? [])],
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    emptyOutDir: false,
    // zip.js asks for its own address, which it needs only for the workers that are turned off.
    rolldownOptions: { treeshake, checks: { ...checks, emptyImportMeta: false } },
    lib: { entry, formats: ['iife'], name, fileName: () => file },
  },
});

const MODES: Record<string, UserConfig> = {
  cli: commandLine,
  embed: allInOne('src/embed/main.ts', [asciiOnly()]),
  'embed-crash': allInOne('src/embed/crash.tsx', [asciiOnly()], 'WritebackLabCrash', 'embed-crash.js'),
  single: allInOne('src/single.ts', [singleFile()]),
};

export default defineConfig(({ mode }) => MODES[mode] ?? site);
