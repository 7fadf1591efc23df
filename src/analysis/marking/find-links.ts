/** Finds links to scenarios in what people write, and tells a whole one from one that has been broken. */
import { decodeHTMLStrict } from 'entities';
import { LinkifyIt } from 'linkify-it';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
import { SETTINGS, isNumeric, type Setting } from '../../scenario/settings';
import { parseQuantity } from '../../scenario/units';
import { MOMENT, readValue } from '../../scenario/values';

export const LINK_START = /#\/(?:lab\/?)?\?/;
export const FURTHER_PAIR = /&(?:amp;)?[\w:.@%-]{1,80}=/;
/** What is left of a link that has lost its start. */
export const REMNANT = /&(?:preset|goal|open|my(?::|%3A)[\w.@-]{1,80})=/i;

/** A line may have been broken after the ampersand. */
const PAIR = /(?:^#[^?]*\?|&|(?<=\S)&\s+)([\w:.@%-]{1,80})=/g;
const TAG = /<\/?[a-z][\w:-]*(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*\s*\/?>/gi;
const HREF = /\shref=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/i;

const linkify = new LinkifyIt({ maxLength: 100_000 });

/** A tag becomes a line break, after the address that it holds, in quotes. What cannot be seen is left out. */
export const withoutMarkup = (text: string): string =>
  decodeHTMLStrict(
    text
      .replace(/<wbr ?\/?>/gi, '')
      .replace(TAG, (tag) => {
        const href = HREF.exec(tag)?.slice(1).join('');
        return href === undefined ? '\n' : `"${href}"`;
      })
      .replace(/&(?:amp;)+/g, '&amp;'),
  ).replace(/\p{Cf}|\\(?=[_&*#%()])/gu, '');

/** The start of the text, as far as it could be the end of an address. */
function addressPart(text: string): string {
  const before = 'http://site/?';
  const found = linkify.matchAtStart(before + text)?.raw.slice(before.length) ?? '';
  // Light markup is made of signs that an address may have, but that the lab never leaves at the end of a value.
  return (
    found
      .split(/[`[{\p{Extended_Pictographic}]|\|(?![^|]*(?:[<>=~]|%3[CDE]))/u)[0]
      ?.replace(/[*_~.,;:!?']{1,12}$/, '') ?? ''
  );
}

function settingsCalled(name: string): readonly Setting[] {
  const [plain = ''] = name.replace(/^\w+(?::|%3A)/i, '').split('@');
  if (['t', 'zoom', 'power_cut'].includes(plain)) return [MOMENT];
  return SETTINGS.filter(({ key }) => plain === key || plain.endsWith(`.${key}`));
}

/** Whether the word could be the rest of the value. */
function continues(name: string, value: string, word: string): boolean {
  const whole = value + word;
  return settingsCalled(name).some((setting) => {
    if (isNumeric(setting)) return parseQuantity(setting.unit, whole.replace(/%2F/i, '/')) !== undefined;
    if (['device', 'group', 'script'].includes(setting.unit)) return /^[\d_-]|%[\dA-F]{2}/.test(word);
    return !(attempt(() => readValue(setting, name, whole)) instanceof InputError);
  });
}

/**
 * The link that a text starts with. A typed link may hold spaces, so it goes on as far as more pairs follow.
 * If its last value seems to go on after a gap, the link keeps the gap as a line break, for requireWhole().
 */
function linkAtStart(text: string): string {
  const last = [...text.matchAll(PAIR)].at(-1);
  const [name = '', valueAt] = last ? [last[1], last.index + last[0].length] : ['', text.indexOf('?') + 1];
  const [head, tail] = [text.slice(0, valueAt).replace(/\s+/g, ' '), text.slice(valueAt)];
  // A packed scenario may end in an underscore.
  const value = name === 's' ? (/^[\w-]*/.exec(tail)?.[0] ?? '') : addressPart(tail);
  const [, gap = '', after = ''] = /^(\.?\s[\s>]*)(.*)/.exec(tail.slice(value.length)) ?? [];
  const word = addressPart(after);
  const spaceOnly = /^\.?[ \u00a0]+$/.test(gap);
  const point = gap.startsWith('.') ? '.' : '';
  if (word === '' || (spaceOnly && point) || !continues(name, value + point, word)) return head + value;
  const isUnit = spaceOnly && /\d$/.test(value) && /^\p{L}/u.test(word);
  return `${head}${value}${point}${isUnit ? ' ' : '\n'}${word}`;
}

/** The fragments of the links in plain text, Markdown or a learning platform's HTML, each once. */
export function linksIn(text: string): string[] {
  const found = withoutMarkup(text)
    .split(/"|(?=https?:\/\/|#\/)/)
    .filter((piece) => piece.search(LINK_START) === 0)
    .map((piece) => ({ link: linkAtStart(piece), piece }));
  const [longest = ''] = found.map(({ link }) => link).sort((a, b) => b.length - a.length);
  // A platform may show the start of a link, and an ellipsis, beside the whole of it.
  const isLabel = ({ link, piece }: (typeof found)[number]): boolean =>
    link !== longest && longest.startsWith(link) && /^(?:…|\.\.\.)/.test(piece.slice(link.length));
  return [...new Set(found.filter((one) => !isLabel(one)).map(({ link }) => link))];
}

/** Either part of a broken value could be a link that runs, but neither need be what its author meant. */
export function requireWhole(link: string): string {
  const [first = '', rest] = link.split('\n');
  if (rest !== undefined)
    throw new InputError(
      `The link is broken after ${quote(first.split('&').at(-1))}, and seems to go on with ${quote(rest)}. Join the two parts, or take the second away.`,
    );
  if (link.endsWith('&')) throw new InputError('The link ends in “&”, so it has been cut short.');
  return link;
}
