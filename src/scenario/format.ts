/** Numbers as people read them: three significant digits and a unit. */

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

/** Three significant digits, without trailing zeros. Larger whole numbers keep all theirs. */
export function threeDigits(value: number): string {
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function formatBytes(bytes: number): string {
  let power = 0;
  while (Math.abs(bytes) >= 1023.5 * 1024 ** power && power < BYTE_UNITS.length - 1) power++;
  return `${threeDigits(bytes / 1024 ** power)} ${BYTE_UNITS[power] ?? ''}`;
}

export function formatRate(bytesPerSecond: number): string {
  return `${formatBytes(bytesPerSecond)}/s`;
}

export function formatSeconds(seconds: number): string {
  const size = Math.abs(seconds);
  if (size === 0) return '0 s';
  if (size < 0.9995e-6) return `${threeDigits(seconds * 1e9)} ns`;
  if (size < 0.9995e-3) return `${threeDigits(seconds * 1e6)} µs`;
  if (size < 0.9995) return `${threeDigits(seconds * 1e3)} ms`;
  if (size < 600) return `${threeDigits(seconds)} s`;
  return size < 36_000 ? `${threeDigits(seconds / 60)} min` : `${threeDigits(seconds / 3600)} h`;
}

export function formatNs(ns: number): string {
  return formatSeconds(ns / 1e9);
}

/** Made when it is first needed, since the browser must load a locale's data for it. */
let grouped: Intl.NumberFormat | undefined;

export function formatCount(count: number): string {
  return (grouped ??= new Intl.NumberFormat('en-US')).format(count);
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b or c" */
export function oneOf(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} or ${items.at(-1) ?? ''}`;
}
