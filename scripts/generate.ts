/** Writes every file that is made from what the parts declare. */
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generate/files';

for (const [path, text] of Object.entries(generatedFiles())) {
  writeFileSync(new URL(`../${path}`, import.meta.url), text);
}
