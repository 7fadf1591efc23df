import type { Plugin } from 'vite';

/** A worker shows nobody the settings' help, which is a third of what the parts declare. */
export const withoutHelp = (): Plugin => ({
  name: 'without-help',
  enforce: 'pre',
  transform: (code, path) =>
    path.includes('/src/scenario/parts/')
      ? { code: code.replace(/^( +help:)\s+(['"]).*\2,$/gm, "$1 '',"), map: null }
      : null,
});
