import { partsHeader, recordsHeader, settingsHeader } from './c-headers';
import { codesFile } from './codes';
import { settingsPage } from './reference';
import { scenarioSchema } from './schema';

/** The generated files by path, as they should be now. */
export function generatedFiles(): Record<string, string> {
  return {
    'src/scenario/parts/codes.json': codesFile(),
    'wasm-core/abi/settings.h': settingsHeader(),
    'wasm-core/abi/records.h': recordsHeader(),
    'wasm-core/abi/parts.h': partsHeader(),
    'docs/settings.md': settingsPage(),
    'public/scenario.schema.json': scenarioSchema(),
  };
}
