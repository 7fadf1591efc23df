/** scripts/yaml-plugin.ts turns these into data. */
declare module '*.yaml' {
  const data: unknown;
  export default data;
}

/** scripts/wasm-plugin.ts turns this into Base64. */
declare module '*.wasm?deflated' {
  const base64: string;
  export default base64;
}
