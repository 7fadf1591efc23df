/** Reads the values of fio's options. An InputError says what is wrong with one. */
import { InputError, quote } from '../input-error';
import { PAGE_BYTES } from '../settings';
import { evaluate } from './arithmetic';

const MICROSECONDS = new Map(
  Object.entries({
    us: 1,
    usec: 1,
    ms: 1e3,
    msec: 1e3,
    s: 1e6,
    sec: 1e6,
    m: 60e6,
    min: 60e6,
    h: 3600e6,
    d: 86_400e6,
  }),
);

function refuse(text: string, expected: string): never {
  if (text.includes('$'))
    throw new InputError(`${quote(text)} depends on the host that runs fio. Put the value in.`);
  throw new InputError(`${quote(text)} is not ${expected}.`);
}

/** `kbBase` is what `k`, `kB` and `Ki` mean. Only the whole `KiB` means the other of 1000 and 1024. */
export function readAmount(text: string, kbBase: number): number {
  const [, digits, prefix, iec] =
    /^(0x[\da-f]+|\d+) ?(?:([kmgtp])(?:(ib)|i|b)?|b)?$/.exec(text.toLowerCase()) ?? [];
  const base = iec ? (kbBase === 1024 ? 1000 : 1024) : kbBase;
  const amount =
    digits === undefined
      ? Number(/^[($]/.test(text) ? evaluate(text, new Map([['pagesize', String(PAGE_BYTES)]])) : NaN)
      : Number(digits) * base ** (prefix ? 'kmgtp'.indexOf(prefix) + 1 : 0);
  if (amount > Number.MAX_SAFE_INTEGER) throw new InputError(`${quote(text)} is too large.`);
  return amount >= 0 ? amount : refuse(text, 'a whole number, with or without a suffix such as k, m or g');
}

/** In seconds. `bare` is the unit of a number that has none. */
export function readTime(text: string, bare: 's' | 'us'): number {
  const [, digits, unit] = /^(\d{1,15}) ?([a-z]+)?$/.exec(text.toLowerCase()) ?? [];
  const factor = MICROSECONDS.get(unit ?? bare);
  if (digits === undefined || factor === undefined)
    return refuse(text, 'a whole number, with or without one of us, ms, s, m, h or d');
  return (Number(digits) * factor) / 1e6;
}

/** An option given without a value is on. */
export function readFlag(text: string): boolean {
  return /^\d*$/.test(text) ? text === '' || Number(text) !== 0 : refuse(text, '0 or 1');
}

/** With or without its sign. */
export function readPercent(text: string): number {
  return /^\d+%?$/.test(text) && parseInt(text) <= 100 ? parseInt(text) : refuse(text, 'from 0 to 100');
}

export interface ByDirection {
  readonly read: number;
  readonly write: number;
}

/** `read,write`. One value stands for both, and an empty place keeps what it had. */
export function readByDirection(text: string, kbBase: number, before: ByDirection): ByDirection {
  const [read = '', write = read] = text.split(/[,:]/).map((part) => part.trim());
  if (text === '') refuse(text, 'a number');
  return {
    read: read === '' ? before.read : readAmount(read, kbBase),
    write: write === '' ? before.write : readAmount(write, kbBase),
  };
}
