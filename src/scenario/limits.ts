/** What a scenario may ask for. Past one of these comes a refusal that names it. */
export const LIMITS = {
  devices: 32,
  groups: 16,
  /** Running copies of all tasks together. */
  tasks: 4096,
  /** The files of all copies together. */
  files: 1_000_000,
  /** Members of one RAID. */
  stripes: 16,
  events: 1000,
  /** The most that `event_budget` can be raised to. */
  eventBudget: 2e9,
  /** Calls in all scripts together, the paths that one names, and the letters in one text. */
  scriptSteps: 10_000,
  scriptFiles: 256,
  scriptLetters: 4096,
  /** Blocks that a program may write in all, and reach in one file, if every crash of it is to be found. */
  crashBlocks: 16_384,
  /** Lists and objects inside one another, in a scenario's JSON. */
  nesting: 16,
  /** Settings in one link. */
  changes: 5000,
  /** A scenario file, a link, or what a link inflates to. */
  textBytes: 4_000_000,
  /** A line of pasted settings or of a fio file. A longer one is passed over, with a warning. */
  pastedLineLength: 2000,
  /** A file of ftrace text, and what it inflates to if it is gzipped. */
  traceBytes: 100 * 2 ** 20,
  inflatedTraceBytes: 2 * 2 ** 30,
  /** Inflated size over packed size. The times in a real trace keep it far below this. */
  traceInflation: 100,
  /** The length of a set-up given to `predict`, which samples it ten times a second. */
  predictionSeconds: 14_400,
  /** Rows, columns and size of the table that `grade` reads. A challenge's link may have 2,000 characters. */
  handIns: 10_000,
  handInColumns: 1000,
  handInBytes: 24_000_000,
  /** The YAML of a lesson or an assignment. With its aliases written out it may be twice as long. */
  documentLength: 100_000,
  documentAliases: 500,
  nameLength: 32,
  titleLength: 200,
  /** What the engine’s state may grow by during a run. */
  engineStateBytes: 192 * 2 ** 20,
} as const;

/** The same for a flush policy. The engine has all but the first. */
export const POLICY_LIMITS = {
  characters: 10_000,
  /** Actions, and also `every` timers. */
  rules: 64,
  variables: 32,
  /** Instructions of bytecode, values on the stack, and instructions carried out in one decision. */
  code: 1000,
  stack: 32,
  steps: 2000,
} as const;

/** A policy's rules are looked at this often, at least. */
export const POLICY_TICK_MS = 10;

/** A policy's plain numbers are held in millionths. */
export const POLICY_ONE = 1e6;
