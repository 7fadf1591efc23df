/** The layers of src/. A folder may use only those before it, and no files import each other in a circle. */
const LAYERS = ['scenario', 'engine', 'analysis', 'picture', 'lab', 'pages'];
const WAYS_IN = ['app/', 'embed/', 'cli/', 'index\\.ts', 'playwright\\.ts'];

const within = (places) => `^src/(${places.join('|')})`;
const folders = LAYERS.map((layer) => `${layer}/`);
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-circles', {}, { circular: true }),
    rule('every-import-resolves', {}, { couldNotResolve: true, pathNot: '\\?' }),
    // The offline file is two ways in at once: the site and a figure.
    rule('in-a-layer', { path: '^src/', pathNot: within([...folders, ...WAYS_IN, 'single\\.ts']) }, {}),
    ...LAYERS.map((layer, index) =>
      rule(
        `${layer}-uses-only-earlier-layers`,
        { path: within([`${layer}/`]) },
        { path: '^src/', pathNot: within(folders.slice(0, index + 1)) },
      ),
    ),
    rule('ways-in-stand-apart', { path: within(WAYS_IN) }, { path: within(WAYS_IN), pathNot: '^src/$1' }),
    rule('no-react-in-a-worker', { path: within(folders.slice(0, 4)) }, { path: 'node_modules/react' }),
    rule(
      'node-only-in-a-terminal',
      { path: within([...folders, 'app/', 'embed/']) },
      { dependencyTypes: ['core'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
