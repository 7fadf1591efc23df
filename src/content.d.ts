/** scripts/yaml-plugin.ts turns these into data. */
declare module '*.yaml' {
  const data: unknown;
  export default data;
}
