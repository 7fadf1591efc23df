/** A setting's value as people say it, and what they type as the setting takes it. */
import { formatBytes, formatCount, formatSeconds } from '../../scenario/format';
import { isNumeric, type Setting, type Value } from '../../scenario/settings';
import { parseQuantity, writeQuantity } from '../../scenario/units';

const NAMES: Record<string, string> = { linux: 'Linux', freebsd: 'FreeBSD', ioless: 'IO-less' };

/** "Linux 6.1", "FreeBSD 2012". */
export const spokenKernel = (kernel: string): string =>
  /\d/.test(kernel)
    ? kernel
        .split('-')
        .map((word) => NAMES[word] ?? word)
        .join(' ')
    : kernel.replace(/^./, (letter) => letter.toUpperCase());

/** Exact, unless it is an amount of so many odd bytes that nobody would say them. */
export function spoken(setting: Setting, value: Value): string {
  if (setting.unit === 'switch') return value ? 'on' : 'off';
  if (!isNumeric(setting)) return setting.key === 'kernel' ? spokenKernel(String(value)) : String(value);
  const [{ unit }, amount] = [setting, Number(value)];
  if (unit === 'percent') return `${amount}%`;
  if (unit === 'count') return formatCount(amount);
  if (unit === 'bytes' || unit === 'rate') {
    const [exact, per] = [writeQuantity(unit, amount, ' '), unit === 'rate' ? '/s' : ''];
    if (/ B/.test(exact) && amount < 1e5) return `${formatCount(amount)} B${per}`;
    return parseFloat(exact) < 1e4 ? exact : formatBytes(amount) + per;
  }
  const seconds = unit === 'centisecs' ? amount / 100 : amount;
  const round = formatSeconds(seconds);
  return parseQuantity('seconds', round) === seconds ? round : writeQuantity('seconds', seconds, ' ');
}

/** Takes the commas out of "8,191". Any other comma stays, to be refused. */
export const unspoken = (text: string): string =>
  text.replace(/^\s*[1-9]\d{0,2}(,\d{3})+(?![\d,])/, (digits) => digits.replaceAll(',', ''));
