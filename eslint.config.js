import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const SCREEN = [
  ...readdirSync(new URL('src', import.meta.url), { withFileTypes: true })
    .filter(
      (entry) => entry.isDirectory() && !['scenario', 'engine', 'analysis', 'cases'].includes(entry.name),
    )
    .map(({ name }) => `**/${name}/**`),
  // analysis/ has a folder of this name too.
  '../cases/**',
];
const DOM = ['window', 'document', 'location', 'history', 'navigator', 'localStorage'];

/** These folders run in Node and in a worker, so they know nothing of the screen or of later layers. */
const withoutDom = (folder, later) => ({
  files: [`src/${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [...SCREEN, ...later.map((name) => `**/${name}/**`), 'react*', 'node:*'] },
    ],
    'no-restricted-globals': ['error', ...DOM],
  },
});

export default defineConfig(
  { ignores: ['dist', 'lib', 'build', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['tests/e2e/**', 'tests/bench/**', 'scripts/screenshot.js'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidOperator: true },
      ],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['src/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  withoutDom('scenario', ['engine', 'analysis']),
  withoutDom('engine', ['analysis']),
  withoutDom('analysis', []),
);
