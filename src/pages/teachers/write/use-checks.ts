/** Runs the checks in a worker as the teacher types. A step that has not changed is not checked again. */
import { useEffect, useMemo, useState } from 'react';
import type { Trial } from '../../../analysis/assignments/sample';
import {
  jobsOf,
  readWork,
  reportOn,
  type Report,
  type Result,
  type Work,
} from '../../../analysis/documents/examine';
import { readSource, type Placed } from '../../../analysis/documents/source';
import { Clerk } from '../../../lab/clerk';
import type { Checking } from './check-worker';
import CheckWorker from './check-worker?worker&inline';

const SETTLE_MS = 300;
/** A job that nobody wants any more may go on this long, since its worker keeps runs that the next can use. */
const GRACE_MS = 1000;

export interface Checks extends Pick<Report, 'sample'> {
  /** What they are about: the text as it was when typing last paused. */
  readonly data: unknown;
  /** Missing if that cannot be played at all. */
  readonly work?: Work;
  readonly findings: readonly Placed[];
  readonly trials: readonly Trial[];
  readonly done: number;
  readonly total: number;
  readonly busy: boolean;
}

function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Works through one list of jobs at a time, and keeps the results of the latest. */
class Queue {
  private known = new Map<string, Result>();
  private failure?: string;
  private readonly clerk = new Clerk<Checking>(CheckWorker, (message) => (this.failure = message));
  private running: Promise<unknown> = Promise.resolve();

  /** Returns a function that calls it off. */
  start(work: Work, onResults: (results: readonly (Result | undefined)[]) => void): () => void {
    const jobs = jobsOf(work).map((job) => [JSON.stringify(job), job] as const);
    const known = new Map([...this.known].filter(([old]) => jobs.some(([key]) => key === old)));
    const calledOff = new AbortController();
    const tell = (): void => {
      if (!calledOff.signal.aborted) onResults(jobs.map(([key]) => known.get(key)));
    };
    const impatience = setTimeout(() => this.clerk.interrupt(), GRACE_MS);
    this.known = known;
    this.running = this.running.then(async () => {
      clearTimeout(impatience);
      tell();
      for (const [key, job] of jobs) {
        if (calledOff.signal.aborted) return;
        if (known.has(key)) continue;
        const result = await this.clerk.ask((worker) => worker.run(job));
        const faults = [{ path: [], problem: `It could not be checked. ${this.failure ?? ''}` }];
        known.set(key, result ?? ('id' in job ? { id: job.id, drawn: {}, answers: [], faults } : { faults }));
        tell();
      }
    });
    return () => calledOff.abort();
  }

  readonly close = (): void => this.clerk.dismiss();
}

export function useChecks(text: string): Checks {
  const settled = useSettled(text);
  const { source, work, faults } = useMemo(() => {
    const read = readSource(settled);
    return { source: read, ...(read.tree ? readWork(read.data) : { work: undefined, faults: [] }) };
  }, [settled]);
  const [queue] = useState(() => new Queue());
  const [had, setHad] = useState<{ readonly of: Work; readonly results: readonly (Result | undefined)[] }>();
  useEffect(() => work && queue.start(work, (results) => setHad({ of: work, results })), [queue, work]);
  useEffect(() => queue.close, [queue]);
  const checks = useMemo(() => {
    const results = had && had.of === work ? had.results : [];
    // Until the queue has taken this text up, what was found before stays, so that the list does not blink.
    const report = work && (had ? reportOn(had.of, had.results) : reportOn(work, []));
    return {
      ...{ work, data: source.data, sample: report?.sample },
      findings: [...source.faults, ...(report?.findings ?? faults).map(source.place)].sort(
        (a, b) => a.line - b.line,
      ),
      trials: results.flatMap((result) => (result && 'id' in result ? [result] : [])),
      done: results.filter(Boolean).length,
      total: work ? jobsOf(work).length : 0,
    };
  }, [source, work, faults, had]);
  return { ...checks, busy: settled !== text || checks.done < checks.total };
}
