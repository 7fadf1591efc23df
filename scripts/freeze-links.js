/** `npm run freeze-links`. The work imports the source, so it runs through Vite. */
import { runnerImport } from 'vite';
import { inRoot } from './lib/project.js';

const load = async (path, config) => (await runnerImport(inRoot(path), config)).module;
const { wasm } = await load('scripts/wasm-plugin.ts');
const { yaml } = await load('scripts/yaml-plugin.ts');
await load('scripts/lib/released-links.js', { plugins: [wasm(), yaml()] });
