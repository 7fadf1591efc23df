/** The texts that writing can start from, and the addresses that ask for them. */
import assignment from '../../../content/starts/assignment.yaml?raw';
import lesson from '../../../content/starts/lesson.yaml?raw';
import { edited, valueAt } from '../../analysis/documents/edit';
import { kindOfText, type Kind } from '../../analysis/documents/kind';
import { readSource } from '../../analysis/documents/source';
import { freeName, startFrom } from '../../analysis/documents/starts';
import { frontSlots, offeredNames } from '../../lab/controls/front';
import { InputError, quote } from '../../scenario/input-error';
import { checkLink, parseLink, scenarioOf } from '../../scenario/link';
import { inOrder } from '../lessons/outlines';
import { allDrafts, findDraft, keepDraft } from './drafts';

const SHIPPED = {
  lesson: import.meta.glob<string>('../../../content/lessons/*.yaml', { query: '?raw', import: 'default' }),
  assignment: import.meta.glob<string>('../../../content/assignments/*.yaml', {
    query: '?raw',
    import: 'default',
  }),
};

/** These say where a lesson stands on the home page, which a teacher's does not. */
const OF_ITS_CARD = /^(?:picture|case|era):.*\n/gm;

/** Students' saved answers and their draws go by an assignment's name, so next week's must have another. */
function withOwnName(kind: Kind, text: string): string {
  if (kind === 'lesson') return text;
  const taken = allDrafts().map((draft) => valueAt(readSource(draft.text).data, ['name']));
  const value = freeName(`assignment-${new Date().toISOString().slice(0, 10)}`, taken);
  return edited(text, [{ path: ['name'], value }]);
}

/** The text that an address asks for. Every refusal is an InputError. */
export async function textFor(query: URLSearchParams): Promise<string> {
  const [id, name, address] = [query.get('draft'), query.get('from'), query.get('lab')];
  const kind: Kind = query.get('new') === 'assignment' ? 'assignment' : 'lesson';
  if (id !== null) {
    const draft = findDraft(id);
    if (draft) return draft.text;
    throw new InputError(
      'This browser has no such draft. A draft stays where it was written: to pass it on, use Share or Save file there.',
    );
  }
  if (address !== null) {
    const link = checkLink(parseLink(address));
    const scenario = scenarioOf(link);
    const controls = frontSlots(scenario, offeredNames(link.base, scenario)).map((slot) => slot.name);
    return withOwnName(kind, startFrom(kind, link, controls));
  }
  if (name === null) return withOwnName(kind, { lesson, assignment }[kind]);
  const load = new Map(inOrder(SHIPPED[kind])).get(name);
  if (!load) throw new InputError(`No ${kind} is called ${quote(name)}.`);
  return (await load()).replace(OF_ITS_CARD, '');
}

/** While a text has faults, its draft keeps the title and the kind that it had. */
export function keepText(id: string, text: string): void {
  const [before, title] = [findDraft(id), valueAt(readSource(text).data, ['title'])];
  keepDraft({
    ...{ id, text, changed: Date.now(), address: before?.address },
    kind: kindOfText(text) ?? before?.kind ?? 'lesson',
    title: (typeof title === 'string' ? title.trim().slice(0, 200) : before?.title) || 'Untitled',
  });
}
