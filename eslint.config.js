import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { ASKING_WHICH_PART } from './scripts/lib/part-rules.js';

const DOM = ['window', 'document', 'location', 'history', 'navigator', 'localStorage'];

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
  {
    files: ['src/**/*.{ts,tsx}'],
    rules: { 'no-restricted-syntax': ['error', ...ASKING_WHICH_PART] },
  },
  // These run in Node and in a worker.
  {
    files: ['src/{scenario,engine,analysis,picture}/**'],
    rules: { 'no-restricted-globals': ['error', ...DOM] },
  },
);
