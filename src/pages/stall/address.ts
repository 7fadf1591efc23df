/** The page's state is its address. Asking for advice, and going back to the form, are steps of the history. */
import { createStore, type StoreApi } from 'zustand/vanilla';
import { NO_INQUIRY, readStallLink, writeStallLink, type StallLink } from '../../analysis/advice/inquiry';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import type { Keeper } from '../keeper';

interface Shown {
  readonly link: StallLink;
  /** Why the address could not be opened. */
  readonly problem?: string;
}

function opened(query: URLSearchParams): Shown {
  const link = attempt(() => readStallLink(query));
  return link instanceof InputError
    ? { link: NO_INQUIRY, problem: link.message }
    : { link, problem: undefined };
}

export interface Address extends Keeper {
  readonly store: StoreApi<Shown & { edits: number }>;
  /** With `step`, it is an entry of the history in any case. */
  readonly go: (link: StallLink, step?: boolean) => void;
}

export function addressFor(query: URLSearchParams): Address {
  const store = createStore(() => ({ ...opened(query), edits: 0 }));
  return {
    store,
    stores: [store],
    fragment: () => writeStallLink(store.getState().link),
    edits: () => store.getState().edits,
    isFaulty: () => store.getState().problem !== undefined,
    open: (other) => store.setState(opened(other)),
    dispose: () => undefined,
    go: (link, step) =>
      store.setState((before) => ({
        link,
        problem: undefined,
        edits:
          before.edits +
          Number(
            step === true ||
              before.problem !== undefined ||
              Boolean(link.advise) !== Boolean(before.link.advise),
          ),
      })),
  };
}
