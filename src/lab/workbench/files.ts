/** Files that the user opens and saves. Nothing leaves the browser. */
import { attempt } from '../../scenario/edit';
import { formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { parseJson } from '../../scenario/json';
import { LIMITS } from '../../scenario/limits';
import { readScenario } from '../../scenario/read';
import type { Scenario } from '../../scenario/scenario';

export function save(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content]) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Without the byte order mark, Excel garbles names that have accents. */
export const saveCsv = (name: string, csv: string): void =>
  save(name, new Blob(['\uFEFF', csv], { type: 'text/csv' }));

export async function textOf(file: File): Promise<string> {
  if (file.size > LIMITS.textBytes)
    throw new InputError(`${quote(file.name)} is over the limit of ${formatCount(LIMITS.textBytes)} bytes.`);
  if ((await file.slice(0, 4).text()) === 'PK\x03\x04')
    throw new InputError(
      `${quote(file.name)} is a workbook or a zip file. Save a table as CSV, and unpack a zip.`,
    );
  const { decodeText } = await import('../../scenario/text');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = attempt(() => decodeText(bytes, { keepMark: true }));
  if (text instanceof InputError) throw new InputError(`${quote(file.name)} was not opened. ${text.message}`);
  return text;
}

/** Whether it starts as ftrace text does, or is gzipped. */
export async function isTrace(file: File): Promise<boolean> {
  const head = new Uint8Array(await file.slice(0, 65_536).arrayBuffer());
  if (head[0] === 0x1f && head[1] === 0x8b) return true;
  const { decoderFor } = await import('../../scenario/text');
  return /^# tracer:|: (global_dirty_state|balance_dirty_pages):/m.test(decoderFor(head).decode(head));
}

/** Whether it is meant as a scenario, though it may have faults. Other JSON may hold settings. */
export const isScenarioText = (text: string): boolean =>
  text.trimStart().startsWith('{') &&
  /"(?:devices|tasks)"\s*:/.test(text) &&
  /"(?:version|title|kernel)"\s*:/.test(text);

export const scenarioIn = (text: string, what = 'This'): Scenario | InputError =>
  attempt(() => readScenario(parseJson(text, what)));

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : 'The file could not be read.';
