/** A student's answers. They are kept in the browser, where that is allowed, apart for each assignment and id. */
import * as z from 'zod/mini';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { canonicalId } from '../../analysis/assignments/ids';
import type { Answers } from '../../analysis/assignments/links';
import { recall, remember } from '../../lab/preferences';
import type { Sitting } from './sitting';

/** An assignment that its teacher changes is another edition, and the answers to the earlier ones are kept. */
const EDITIONS_KEPT = 8;

const shape = z.looseObject({
  version: z.literal(1),
  /** The latest comes first. */
  editions: z.array(z.looseObject({ digest: z.string(), answers: z.record(z.string(), z.string()) })),
});

type Editions = z.infer<typeof shape>['editions'];

function editionsAt(key: string): Editions {
  try {
    return shape.parse(JSON.parse(recall(key) ?? '')).editions;
  } catch {
    return [];
  }
}

export interface WorkState {
  /** A part that has not been touched is left out. */
  readonly answers: Answers;
  /** Counts the changes that a part's own controls have not made. Those controls then start afresh. */
  readonly revision: number;
  /** The answers were given to another edition. */
  readonly inherited?: boolean;
  /** The browser would not store the last change. */
  readonly unsaved?: boolean;
}

export class Work {
  readonly store: StoreApi<WorkState>;

  /** Without a key it is never stored. */
  constructor(
    answers: Answers,
    private readonly kept?: { readonly key: string; readonly digest: string },
    inherited = false,
  ) {
    this.store = createStore<WorkState>(() => ({ answers, revision: 0, inherited }));
    if (kept) window.addEventListener('storage', () => this.followOtherTabs());
  }

  answer(part: string, text: string | undefined): void {
    const others = Object.entries(this.store.getState().answers).filter(([id]) => id !== part);
    this.save(Object.fromEntries(text === undefined ? others : [...others, [part, text]]));
  }

  /** Puts a part back as it was set, or else to `text`. */
  reset(part: string, text?: string): void {
    this.answer(part, text);
    this.revise();
  }

  replace(answers: Answers): void {
    this.save(answers);
    this.revise();
  }

  acceptInherited(): void {
    this.save(this.store.getState().answers);
    this.store.setState({ inherited: false });
  }

  private revise(): void {
    this.store.setState(({ revision }) => ({ revision: revision + 1 }));
  }

  private save(answers: Answers): void {
    this.store.setState({ answers });
    if (!this.kept) return;
    const { key, digest } = this.kept;
    const earlier = editionsAt(key).filter((edition) => edition.digest !== digest);
    const text = JSON.stringify({
      version: 1,
      editions: [{ digest, answers }, ...earlier].slice(0, EDITIONS_KEPT),
    });
    remember(key, text);
    this.store.setState({ unsaved: recall(key) !== text });
  }

  private followOtherTabs(): void {
    const { answers: own, unsaved } = this.store.getState();
    const { answers } =
      editionsAt(this.kept?.key ?? '').find(({ digest }) => digest === this.kept?.digest) ?? {};
    if (!answers || unsaved || JSON.stringify(answers) === JSON.stringify(own)) return;
    this.store.setState({ answers });
    this.revise();
  }
}

/** So that work which cannot be stored still lasts until the page is closed. */
const opened = new Map<string, Work>();

export function workFor({ variant: { assignment, who }, paper: { digest } }: Sitting): Work {
  const key = 'id' in who ? `work.${assignment.name}.${canonicalId(who.id)}` : `practice.${assignment.name}`;
  const known = opened.get(key + digest);
  if (known) return known;
  const editions = editionsAt(key);
  const own = editions.find((edition) => edition.digest === digest);
  const earlier = !own && 'id' in who ? editions[0] : undefined;
  const work = new Work((own ?? earlier)?.answers ?? {}, { key, digest }, earlier !== undefined);
  opened.set(key + digest, work);
  return work;
}
