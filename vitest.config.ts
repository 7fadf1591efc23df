import { defineConfig } from 'vitest/config';
import { yaml } from './scripts/yaml-plugin.ts';

export default defineConfig({
  plugins: [yaml()],
  assetsInclude: ['**/*.wasm'],
  test: { include: ['tests/{unit,fidelity}/**/*.test.js'], testTimeout: 120_000 },
});
