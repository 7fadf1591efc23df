/** What may be typed at a place in a policy. */
import {
  ACTIONS,
  DEFINITIONS,
  EVERYTHING,
  FUNCTIONS,
  GAUGES,
  LINKS,
  PICKS,
  TRIGGERS,
  UNTIL,
  type Phrase,
} from './language';
import { NOUNS } from './terms';

export interface Completion {
  readonly label: string;
  readonly detail?: string;
  readonly help?: string;
}

const offered = (...lists: (readonly Phrase[])[]): Completion[] =>
  lists.flat().map(({ label, example, help }) => ({ label, help: `${help} As in: ${example}` }));

const namesIn = (text: string, pattern: RegExp): Completion[] =>
  [...text.matchAll(pattern)].map(([, label = '']) => ({ label, detail: 'yours' }));

function optionsAfter(above: string, before: string): Completion[] {
  const inBrackets = before.split('(').length > before.split(')').length;
  const clause = before.replace(/\([^()]*\)/g, '()').replace(inBrackets ? /^.*[:;]/s : /^.*[:;,]/s, '');
  const last = /(\S+)\s*$/.exec(clause)?.[1] ?? '';
  if (last === '') return offered(before.trim() === '' ? [...TRIGGERS, ...DEFINITIONS] : [], ACTIONS);
  if (last === 'let' || last === 'remember') return [];
  if (last === 'set') return namesIn(above, /^\s*remember\s+(\w+)/gim);
  if (last === 'by')
    return offered([PICKS.place, PICKS.file].map((pick) => ({ ...pick, label: pick.label.slice(3) })));
  if (last === 'oldest') return [{ label: 'first' }];
  const action = /^\s*(write|pause)\b(?!.*\buntil\b)/.exec(clause)?.[1];
  const endings = offered(action === 'write' ? Object.values(PICKS) : [], action ? UNTIL : []);
  const wantsValue =
    /([-+*/<>=(,]|\b(when|while|every|until|and|or|not|of|for))$/.test(last) || last === action;
  if (!wantsValue) return [...endings, ...offered(LINKS.filter(({ label }) => label !== 'not'))];
  return [
    ...(last === action ? [...offered(action === 'write' ? EVERYTHING : []), ...endings] : []),
    ...Object.entries(GAUGES).map(([label, { kind, help }]) => ({ label, detail: NOUNS[kind], help })),
    ...namesIn(above, /^\s*(?:let|remember)\s+(\w+)/gim),
    ...offered(FUNCTIONS),
  ];
}

/** `from` is where the word at `offset` begins. */
export function completionsAt(text: string, offset: number): { from: number; options: Completion[] } {
  const start = text.slice(0, offset).lastIndexOf('\n') + 1;
  const typed = text.slice(Math.max(start, offset - 200), offset).toLowerCase();
  const word = /[\w.]*$/.exec(typed)?.[0] ?? '';
  const before = typed.slice(0, typed.length - word.length);
  // Nothing is offered in a remark, or where a unit may be meant.
  const silent =
    typed.includes('#') || /^[\d.]/.test(word) || (/(^|\W)[\d.]+\s*$/.test(before) && word.length < 3);
  return { from: offset - word.length, options: silent ? [] : optionsAfter(text.slice(0, start), before) };
}
