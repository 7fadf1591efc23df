import { defineConfig } from 'vitest/config';
import { wasm } from './scripts/wasm-plugin.ts';
import { yaml } from './scripts/yaml-plugin.ts';

export default defineConfig({
  plugins: [wasm(), yaml()],
  test: {
    include: ['tests/{unit,fidelity}/**/*.test.js'],
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Files share their modules, or each would load the source and compile the Wasm again.
    isolate: false,
  },
});
