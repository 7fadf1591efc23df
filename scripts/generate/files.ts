import { recordsHeader, settingsHeader } from './c-headers';
import { settingsPage } from './reference';
import { scenarioSchema } from './schema';

/** The generated files by path, as they should be now. */
export function generatedFiles(): Record<string, string> {
  return {
    'wasm-core/abi/settings.h': settingsHeader(),
    'wasm-core/abi/records.h': recordsHeader(),
    'docs/settings.md': settingsPage(),
    'public/scenario.schema.json': scenarioSchema(),
  };
}
