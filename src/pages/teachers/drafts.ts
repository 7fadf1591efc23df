/** The teacher's drafts. Each has a key of its own in the browser's storage, so two tabs cannot undo each other's work. */
import * as z from 'zod/mini';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { forget, recall, remember, rememberedKeys } from '../../lab/preferences';

const PREFIX = 'draft.';

const shape = z.object({
  id: z.string(),
  kind: z.enum(['lesson', 'assignment']),
  title: z.string(),
  text: z.string(),
  /** When it was last changed, in milliseconds since 1970. */
  changed: z.number(),
  /** Where the teacher has put its file. */
  address: z.optional(z.string()),
});

/** One that is `fleeting` could not be stored, and lasts until the page is closed. */
export type Draft = z.infer<typeof shape> & { readonly fleeting?: boolean };

const stored = (): Draft[] =>
  rememberedKeys(PREFIX).flatMap((key) => {
    try {
      return shape.parse(JSON.parse(recall(key) ?? ''));
    } catch {
      return [];
    }
  });

const useStore = create(() => ({ drafts: stored() }));

addEventListener('storage', () =>
  useStore.setState(({ drafts }) => {
    const own = drafts.filter(({ fleeting }) => fleeting);
    return { drafts: [...own, ...stored().filter(({ id }) => !own.some((draft) => draft.id === id))] };
  }),
);
addEventListener('beforeunload', (event) => {
  if (useStore.getState().drafts.some(({ fleeting }) => fleeting)) event.preventDefault();
});

/** The latest first. */
export const useDrafts = (): Draft[] =>
  useStore(useShallow(({ drafts }) => drafts.toSorted((a, b) => b.changed - a.changed)));

export const allDrafts = (): readonly Draft[] => useStore.getState().drafts;

export const findDraft = (id: string): Draft | undefined => allDrafts().find((draft) => draft.id === id);

export const useDraft = (id: string): Draft | undefined => useStore(() => findDraft(id));

export const newDraftId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

const others = (id: string): Draft[] => useStore.getState().drafts.filter((draft) => draft.id !== id);

export function keepDraft(draft: Draft): void {
  const text = JSON.stringify(shape.parse(draft));
  remember(PREFIX + draft.id, text);
  useStore.setState({
    drafts: [...others(draft.id), { ...draft, fleeting: recall(PREFIX + draft.id) !== text }],
  });
}

export function dropDraft(id: string): void {
  forget(PREFIX + id);
  useStore.setState({ drafts: others(id) });
}
