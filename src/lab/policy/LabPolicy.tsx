/** The open lab's policy, in an editor. What is typed is run as soon as the typing pauses, unless it has a fault. */
import { useEffect, useState, type ReactNode } from 'react';
import { attempt } from '../../scenario/edit';
import { useLab, useLabState, useLive } from '../hooks';
import type { LiveState } from '../state';
import { PolicyBox } from './PolicyBox';
import { replay, TYPING_MS } from './replay';

/** `recipe` is the lab's for as long as nothing but the typing has changed it. */
interface Draft {
  readonly text: string;
  readonly recipe: object;
}

/** The editor takes a while to start. After a change from another kernel, it lets the curve and the stage go first. */
const showsOtherKernel = ({ frame }: LiveState): boolean =>
  frame !== undefined && frame.run.scenario.policy === undefined;

export function LabPolicy({ open }: { readonly open: boolean }): ReactNode {
  const lab = useLab();
  const policy = useLabState((state) => state.scenario.policy);
  const recipe = useLabState((state) => state.recipe);
  const early = useLive(showsOtherKernel, 0);
  const [draft, setDraft] = useState<Draft>();
  const typed = draft?.recipe === recipe ? draft.text : undefined;
  useEffect(() => {
    if (typed === undefined || typed.trimEnd() === policy) return;
    const timer = setTimeout(() => {
      attempt(() => {
        lab.editor.set('policy', typed);
        setDraft({ text: typed, recipe: lab.store.getState().recipe });
        replay(lab);
      });
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [lab, typed, policy]);
  return (
    policy !== undefined &&
    !early && (
      <PolicyBox
        label="The policy"
        text={typed ?? policy}
        onType={open ? (text) => setDraft({ text, recipe }) : undefined}
      />
    )
  );
}
