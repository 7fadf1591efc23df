import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/scenario/text';

const HIGH = { '“': 0x93, '”': 0x94, '–': 0x96, '€': 0x80, Š: 0x8a };
const SAVERS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'Windows-1252': (text) => Buffer.from([...text].map((letter) => HIGH[letter] ?? letter.charCodeAt(0))),
  'UTF-16': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16 with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16 with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

test.each(Object.keys(SAVERS))('%s is read as it was typed', (saver) => {
  for (const text of [
    '# Einstellungen für den Server\nvm.dirty_ratio = 10\n',
    'Søren,a\n',
    'Name;Link\r\nŠárka Müller;https://example.org/\r\n',
    '# “Fast” – 5 € a month\nvm.dirty_ratio=5',
    '{"title":"Café"}',
    `${'vm.dirty_ratio = 10\n'.repeat(20_000)}# Zoë\n`,
  ])
    expect(decodeText(SAVERS[saver](text))).toBe(text);
});

test('valid UTF-8 is never misread, however short it is and however it starts', () => {
  const start = fc.constantFrom('', 'BM', 'MZ,', '# coding: latin-1\n', '<meta charset="windows-1252">');
  const plain = fc.string({ unit: 'grapheme-ascii' });
  fc.assert(
    fc.property(start, plain, fc.constantFrom(...'éñøß€Ж山😀'), plain, (...parts) => {
      expect(decodeText(Buffer.from(parts.join('')))).toBe(parts.join(''));
    }),
    { numRuns: 500 },
  );
});

test('other scripts are read in UTF-16', () => {
  const text = '名前,リンク\n山田太郎,https://example.org/\nИван Петров,\n';
  expect(decodeText(SAVERS['UTF-16 with a mark'](text))).toBe(text);
});

test('an empty file is an empty text', () => {
  expect(decodeText(new Uint8Array())).toBe('');
});

test('a picture is refused', () => {
  expect(() => decodeText(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'))).toThrow(/not text/);
});
