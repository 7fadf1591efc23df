import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';

const common: UserConfig = { assetsInclude: ['**/*.wasm'] };

/** One file with everything in it, so that it starts quickly and needs nothing installed. */
const commandLine: UserConfig = {
  ...common,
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

const site: UserConfig = {
  ...common,
  base: './',
  plugins: [react()],
  // A classic worker is the only kind that also runs in a sandboxed frame and from a file.
  worker: { format: 'iife' },
  preview: { port: 5173 },
  build: { chunkSizeWarningLimit: 1000 },
};

export default defineConfig(({ mode }) => (mode === 'cli' ? commandLine : site));
