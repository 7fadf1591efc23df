import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { defineConfig, type Plugin } from 'vite';
import { wasm } from './scripts/wasm-plugin.ts';

const ENTRY = 'src/index.ts';

const declarations: Plugin = {
  name: 'declarations',
  generateBundle() {
    const { outputText, diagnostics: [problem] = [] } = ts.transpileDeclaration(readFileSync(ENTRY, 'utf8'), {
      reportDiagnostics: true,
    });
    if (problem) this.error(`${ENTRY}: ${ts.flattenDiagnosticMessageText(problem.messageText, '\n')}`);
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source: outputText });
  },
};

/** One module that imports nothing, so that it runs in Node, in a browser and through any bundler. */
export default defineConfig({
  publicDir: false,
  plugins: [wasm(), declarations],
  build: {
    lib: { entry: ENTRY, formats: ['es'], fileName: 'index' },
    outDir: 'lib',
    emptyOutDir: false,
    minify: false,
    license: { fileName: 'index.licenses.md' },
  },
});
