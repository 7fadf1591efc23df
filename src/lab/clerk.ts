/** Takes questions to what a worker exposes. Work that is no longer wanted is ended with its worker. */
import { wrap, type Remote } from 'comlink';
import type { WorkerClass } from './worker';

export class Clerk<Judge> {
  private open?: { readonly worker: Worker; readonly judge: Remote<Judge> };
  private readonly waiting = new Set<(answer: undefined) => void>();

  constructor(
    private readonly Judges: WorkerClass,
    private readonly onFailure: (message: string) => void,
  ) {}

  /** Undefined if the work was called off, or failed. */
  ask<T>(question: (judge: Remote<Judge>) => Promise<T>): Promise<T | undefined> {
    return new Promise((answer) => {
      this.waiting.add(answer);
      const asking = async (): Promise<T> => question((this.open ??= this.start()).judge);
      asking().then(
        (result) => {
          this.waiting.delete(answer);
          answer(result);
        },
        (error: unknown) => this.fail(error instanceof Error ? error.message : String(error)),
      );
    });
  }

  /** Calls off whatever is under way. */
  interrupt(): void {
    if (this.waiting.size > 0) this.dismiss();
  }

  dismiss(): void {
    this.open?.worker.terminate();
    this.open = undefined;
    this.waiting.forEach((answer) => answer(undefined));
    this.waiting.clear();
  }

  private start(): NonNullable<Clerk<Judge>['open']> {
    const worker = new this.Judges();
    worker.addEventListener('error', () => this.fail('Its worker would not run.'));
    return { worker, judge: wrap<Judge>(worker) };
  }

  private fail(message: string): void {
    this.onFailure(message);
    this.dismiss();
  }
}
