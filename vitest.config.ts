import { defineConfig } from 'vitest/config';

export default defineConfig({
  assetsInclude: ['**/*.wasm'],
  test: { include: ['tests/{unit,fidelity}/**/*.test.js'], testTimeout: 120_000 },
});
