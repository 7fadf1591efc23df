/** The lab's worker. One that crashes is replaced, and whoever was waiting for it gets no answer but `undefined`. */
import { wrap, type Remote } from 'comlink';
import type { Studio } from '../picture/studio';
import { fontFiles } from './fonts';
import type { Store } from './state';

/** More crashes than this within a minute mean that the next worker would crash too. */
const RESTARTS_MAX = 3;
const MINUTE_MS = 60_000;

/** Starts a worker that offers a Studio. */
export type WorkerClass = new () => Worker;

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

export function superviseWorker(
  EngineWorker: WorkerClass,
  store: Store,
): { simulator: Remote<Studio>; terminate: () => void } {
  let worker: Worker | undefined;
  let remote: Methods | undefined;
  let crashes: number[] = [];
  const waiting = new Set<(answer: undefined) => void>();

  function start(): void {
    try {
      const started = (worker = new EngineWorker());
      started.addEventListener('error', () => crashed(started, 'Its worker would not run.'));
      remote = wrap(started) as unknown as Methods;
      void call('loadFonts', [fontFiles()]).then(() =>
        store.setState(({ fonts = 0 }) => ({ fonts: fonts + 1 })),
      );
    } catch {
      store.setState({ failure: 'This page may not start workers.' });
    }
  }

  function terminate(): void {
    worker?.terminate();
    worker = remote = undefined;
    waiting.forEach((answer) => answer(undefined));
    waiting.clear();
  }

  function crashed(which: Worker | undefined, reason: string): void {
    if (which !== worker) return;
    terminate();
    crashes = [...crashes.filter((at) => at > performance.now() - MINUTE_MS), performance.now()];
    if (crashes.length > RESTARTS_MAX) store.setState({ failure: reason });
    else start();
    // The new worker knows no run, so an equal scenario is asked for.
    if (worker) store.setState(({ scenario }) => ({ scenario: { ...scenario } }));
  }

  const call = (method: string, args: unknown[]): Promise<unknown> =>
    new Promise((answer) => {
      const asked = worker;
      if (asked) waiting.add(answer);
      remote?.[method]?.(...args).then(
        (result) => {
          waiting.delete(answer);
          answer(result);
        },
        (error: unknown) => crashed(asked, error instanceof Error ? error.message : String(error)),
      );
    });

  start();
  const simulator = new Proxy(
    {},
    {
      get:
        (_, method: string) =>
        (...args: unknown[]) =>
          call(method, args),
    },
  );
  return { simulator: simulator as Remote<Studio>, terminate };
}
