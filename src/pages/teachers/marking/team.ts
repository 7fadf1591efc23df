/** Shares out the hand-ins among workers. */
import type { Homework, Marked, Scheme } from '../../../analysis/marking/homework';
import { Clerk } from '../../../lab/clerk';
import { poolSize } from '../../../lab/pool-size';
import type { Assistant } from './marker-worker';
import MarkerWorker from './marker-worker?worker&inline';

/** Starting a worker takes as long as marking a few. */
const LINKS_A_WORKER = 8;

/** Rejects if the homework is refused or a worker fails. If it is called off, it gives nothing. */
export function markAll(
  homework: Homework,
  links: readonly string[],
  onMark: (link: string, mark: Marked) => void,
  signal: AbortSignal,
): Promise<Scheme | undefined> {
  return new Promise((resolve, reject) => {
    const size = poolSize(Math.max(Math.ceil(links.length / LINKS_A_WORKER), 1));
    const clerks = Array.from(
      { length: size },
      () => new Clerk<Assistant>(MarkerWorker, (why) => fail(`The marking could not go on. ${why}`)),
    );
    let next = 0;
    function dismiss(): void {
      next = links.length;
      for (const clerk of clerks) clerk.dismiss();
    }
    function fail(message: string): void {
      reject(new Error(message));
      dismiss();
    }
    async function serve(clerk: Clerk<Assistant>): Promise<Scheme | undefined> {
      const scheme = await clerk.ask<Scheme | string>((assistant) => assistant.open(homework));
      if (typeof scheme !== 'object') {
        if (scheme !== undefined) fail(scheme);
        return undefined;
      }
      for (let link = links[next++]; link !== undefined; link = links[next++]) {
        const asked = link;
        const mark = await clerk.ask((assistant) => assistant.mark(asked));
        if (mark) onMark(link, mark);
      }
      clerk.dismiss();
      return scheme;
    }
    signal.addEventListener('abort', dismiss);
    void Promise.all(clerks.map(serve)).then(([scheme]) => resolve(signal.aborted ? undefined : scheme));
  });
}
