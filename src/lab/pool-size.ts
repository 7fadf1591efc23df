const WORKERS_MAX = 8;

/** How many workers to start for so many jobs. Where there are several cores, one is left to the page. */
export const poolSize = (jobs: number): number =>
  Math.min(jobs, Math.max(navigator.hardwareConcurrency - 1, 2), WORKERS_MAX);
