/** One variant that is open in a page, and the questions that the page puts to its worker. */
import type { Remote } from 'comlink';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { Paper } from '../../analysis/assignments/paper';
import { Clerk } from '../../lab/clerk';
import type { Examiner, Refusal, Variant } from './examiner';
import ExaminerWorker from './examiner-worker?worker&inline';

export interface Sitting {
  readonly variant: Variant;
  readonly paper: Paper;
  readonly clerk: Clerk<Examiner>;
}

export type Inquiry<T> = (examiner: Remote<Examiner>) => Promise<T>;

/** The reply to the latest inquiry that has one. Those that are overtaken while they wait are never made. */
export function useReply<T>(
  clerk: Clerk<Examiner>,
  inquiry: Inquiry<T> | undefined,
): { readonly reply?: T; readonly fresh: boolean } {
  const [latest, setLatest] = useState<{ readonly inquiry: Inquiry<T>; readonly reply: T }>();
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    if (!inquiry) return;
    let wanted = true;
    queue.current = queue.current.then(async () => {
      const reply = wanted ? await clerk.ask(inquiry) : undefined;
      if (reply !== undefined) setLatest({ inquiry, reply });
    });
    return () => {
      wanted = false;
    };
  }, [clerk, inquiry]);
  return { reply: inquiry && latest?.reply, fresh: latest?.inquiry === inquiry };
}

export interface Opening {
  /** While another variant is worked out, it is still the one before. */
  readonly sitting?: Sitting;
  readonly fresh: boolean;
  /** Why the variant cannot be made. */
  readonly refusal?: string;
  /** Why the worker has stopped. */
  readonly failure?: string;
}

/** `variant` must be the same object from one render to the next. */
export function useSitting(variant: Variant): Opening {
  const [failure, setFailure] = useState<string>();
  const [clerk] = useState(() => new Clerk<Examiner>(ExaminerWorker, setFailure));
  useEffect(() => () => clerk.dismiss(), [clerk]);
  const inquiry = useCallback<Inquiry<Sitting | Refusal>>(
    async (examiner) => {
      const paper = await examiner.paper(variant);
      setFailure(undefined);
      return 'refusal' in paper ? paper : { variant, paper, clerk };
    },
    [variant, clerk],
  );
  const { reply, fresh } = useReply(clerk, inquiry);
  return { fresh, failure, ...(reply && ('refusal' in reply ? reply : { sitting: reply })) };
}
