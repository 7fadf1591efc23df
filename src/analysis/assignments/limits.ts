/** What an assignment and a hand-in may hold. Past one of these comes a refusal that names it. */
export const ASSIGNMENT_LIMITS = {
  /** Characters in the whole of it, as JSON, and in one part once the student's values are put in. */
  length: 60_000,
  textLength: 4000,
  parts: 20,
  points: 1000,
  choices: 12,
  goals: 12,
  open: 24,
  solutions: 12,
  /** Further runs of one part. */
  runs: 6,
  /** Names under `draw`, the items of one list, the lines of one script, and all that is drawn for one student. */
  draws: 50,
  items: 200,
  repeats: 200,
  drawings: 5000,
  /** Events in one run: about two seconds' work. */
  events: 5_000_000,
  /** Calls in a crash program, and how many a student may add to it. */
  calls: 100,
  addedCalls: 20,
  idLength: 100,
  answerLength: 8000,
} as const;
