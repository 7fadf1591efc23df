import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { defineConfig, type Plugin } from 'vite';
import { wasm } from './scripts/wasm-plugin.ts';

const ENTRIES = { index: 'src/index.ts', playwright: 'src/playwright.ts' };

const declarations: Plugin = {
  name: 'declarations',
  generateBundle() {
    for (const [name, entry] of Object.entries(ENTRIES)) {
      const { outputText, diagnostics: [problem] = [] } = ts.transpileDeclaration(
        readFileSync(entry, 'utf8'),
        {
          reportDiagnostics: true,
        },
      );
      if (problem) this.error(`${entry}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
      this.emitFile({ type: 'asset', fileName: `${name}.d.ts`, source: outputText });
    }
  },
};

/**
 * The library is one module that imports nothing, so that it runs in Node, in a browser and through any bundler.
 * The helpers for Playwright are another, which shares nothing with it.
 */
export default defineConfig({
  publicDir: false,
  plugins: [wasm(), declarations],
  build: {
    lib: { entry: ENTRIES, formats: ['es'] },
    rolldownOptions: { external: /^node:/ },
    outDir: 'lib',
    emptyOutDir: false,
    minify: false,
    license: { fileName: 'index.licenses.md' },
  },
});
