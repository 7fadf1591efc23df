/** What is being marked. It outlasts a visit to another page, and is never stored, since it has the students' names. */
import { createStore } from 'zustand/vanilla';
import type { Marked, Scheme } from '../../../analysis/marking/homework';
import { formOf, homeworkInText } from '../../../analysis/marking/homework-text';
import { linksToMark, type Rulings } from '../../../analysis/marking/review';
import { classOf, sourcesIn, type Class, type Sources } from '../../../analysis/marking/students';
import type { Upload } from '../../../analysis/marking/upload';
import { messageOf, textOf } from '../../../lab/workbench/files';
import { attempt } from '../../../scenario/edit';
import { InputError, quote } from '../../../scenario/input-error';
import { recognise, type Offer } from './offers';
import { markAll } from './team';

export interface Setup extends Sources {
  readonly offer?: Offer;
  /** The page has told the homework from the hand-ins, so other hand-ins may change it. */
  readonly recognised?: boolean;
  /** The number of the column with the links, from 1. */
  readonly column?: string;
}

export interface Work {
  readonly doing: 'Reading' | 'Marking' | 'Stopped';
  readonly done: number;
  readonly total: number;
}

interface State {
  readonly setup: Setup;
  readonly work?: Work;
  readonly marked?: {
    readonly scheme: Scheme;
    readonly group: Class;
    readonly marks: ReadonlyMap<string, Marked>;
  };
  readonly rulings: Rulings;
  readonly problem?: string;
  /** The query of the page's address, once it has been obeyed. */
  readonly visited?: string;
}

export const session = createStore<State>(() => ({ setup: {}, rulings: {} }));

// The files can be dropped again, but what the teacher has ruled on them would be lost.
addEventListener('beforeunload', (event) => {
  if (session.getState().rulings.accepted?.size) event.preventDefault();
});

let running = new AbortController();
/** A class list, or a second download with a few more students, needs no run again. */
let known: { readonly offer?: Offer; readonly marks: Map<string, Marked> } = { marks: new Map() };

function callOff(): AbortSignal {
  running.abort();
  running = new AbortController();
  return running.signal;
}

const refuse = (error: unknown): void => session.setState({ problem: messageOf(error) });

async function mark(offer: Offer, group: Class, signal: AbortSignal): Promise<void> {
  if (known.offer !== offer) known = { offer, marks: new Map() };
  const [{ marks }, links] = [known, linksToMark(group)];
  const open = links.filter((link) => !marks.has(link));
  let done = links.length - open.length;
  const report = (): void => session.setState({ work: { doing: 'Marking', done, total: links.length } });
  report();
  try {
    const scheme = await markAll(
      offer.homework,
      open,
      (link, one) => {
        marks.set(link, one);
        done++;
        report();
      },
      signal,
    );
    if (scheme) session.setState({ work: undefined, marked: { scheme, group, marks } });
  } catch (error) {
    session.setState({ work: undefined, problem: messageOf(error) });
  }
}

/** Marks as soon as there is both homework and a class. With `careful`, a change that is refused leaves the marks alone. */
export function change(changes: Partial<Setup>, careful = false): void {
  const before = session.getState();
  const setup = { ...before.setup, ...changes };
  const { offer, handIns, list, column } = setup;
  const choice = { column, how: '“Links are in”' };
  const group = offer && handIns && attempt(() => classOf(handIns, list, formOf(offer.homework), choice));
  const problem = group instanceof InputError ? group.message : undefined;
  const signal = callOff();
  if (problem !== undefined && careful && before.marked) {
    session.setState({ problem, work: undefined });
    return;
  }
  // Rulings name rows and columns by their places, and a list only adds to the ends of those.
  const { idColumn, accepted } = before.rulings;
  const sameRows = handIns === before.setup.handIns && offer === before.setup.offer;
  const rulings = sameRows ? { accepted, idColumn: list === before.setup.list ? idColumn : undefined } : {};
  session.setState({ setup, rulings, problem, work: undefined, marked: undefined });
  if (offer && group && !(group instanceof InputError)) void mark(offer, group, signal);
}

export function stop(): void {
  callOff();
  session.setState(({ work }) => ({
    work: work?.doing === 'Marking' ? { ...work, doing: 'Stopped' } : undefined,
  }));
}

export function clear(): void {
  callOff();
  known = { marks: new Map() };
  session.setState({ setup: {}, rulings: {} }, true);
}

export const rule = (rulings: Rulings): void =>
  session.setState((state) => ({ rulings: { ...state.rulings, ...rulings } }));

/** A link that the teacher set, or the text of an assignment's file. */
export function takeHomework(text: string, name: string): boolean {
  const homework = attempt(() => homeworkInText(text, name));
  if (homework instanceof InputError) refuse(homework);
  else change({ offer: { key: 'own', shelf: 'Opened here', homework }, recognised: false });
  return !(homework instanceof InputError);
}

/** The address may name the homework. It is obeyed once, so that Back does not undo a later choice. */
export function visit(address: string, offers: readonly Offer[]): void {
  const { visited, setup } = session.getState();
  // The chosen draft may have been edited meanwhile.
  const renewed = offers.find(({ key }) => key === setup.offer?.key);
  if (renewed && renewed.sign !== setup.offer?.sign) change({ offer: renewed });
  if (address === visited) return;
  session.setState({ visited: address });
  const query = new URLSearchParams(address);
  const named = [...query].find(([key]) => ['assignment', 'challenge', 'draft'].includes(key));
  const [offer, link] = [offers.find(({ key }) => key === named?.join('=')), query.get('link')];
  if (offer) change({ offer, recognised: false });
  else if (link !== null) takeHomework(link, 'The link');
  else if (named) session.setState({ problem: `There is no ${named[0]} ${quote(named[1])} to mark.` });
}

export const openHomework = (file: File): Promise<unknown> =>
  textOf(file).then((text) => takeHomework(text.replace(/^\uFEFF/, ''), quote(file.name)), refuse);

/** The readers are large, so they are loaded once there is something to read. */
const readers = () => import('../../../analysis/marking/dropped');

export async function takeList(upload: Upload): Promise<void> {
  try {
    change({ list: await (await readers()).readTable(upload) }, true);
  } catch (error) {
    refuse(error);
  }
}

/** Hand-ins replace those that are there. A table without any is taken for the class list. */
export async function takeUploads(uploads: readonly Upload[], offers: readonly Offer[]): Promise<void> {
  stop();
  const [{ signal }, paused] = [running, session.getState().work];
  const report = (done: number, total: number): void => {
    signal.throwIfAborted();
    session.setState({ work: { doing: 'Reading', done, total }, problem: undefined });
  };
  try {
    report(0, 0);
    const dropped = await (await readers()).readUploads(uploads, report);
    signal.throwIfAborted();
    const { setup } = session.getState();
    const { handIns, list } = sourcesIn(dropped, setup.handIns !== undefined);
    if (!handIns) {
      change({ list }, true);
      return;
    }
    const free = !setup.offer || setup.recognised === true;
    const homework = free ? { offer: recognise(handIns, offers), recognised: true } : {};
    change({ handIns, list: list ?? setup.list, column: undefined, ...homework }, true);
  } catch (error) {
    if (!signal.aborted) session.setState({ work: paused, problem: messageOf(error) });
  }
}
