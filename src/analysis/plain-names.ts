/** What results are called in plain words, for those who pick one from a list. */

/** A word in capitals stands for a name, as in the metrics' own declarations. The most used come first. */
const RESULTS = {
  lost_bytes: 'Data lost in the power cut',
  safe_bytes: 'Data that survives the power cut',
  all_durable_s: 'When all data is safe',
  peak_at_risk_bytes: 'Most data at risk',
  oldest_at_risk_s: 'Longest time at risk',
  peak_dirty_bytes: 'Most data unsaved',
  mean_dirty_pct: 'Usual share of memory unsaved',
  longest_call_ms: 'Longest call of any kind',
  longest_write_ms: 'Longest write()',
  elapsed_s: 'Length of the run',
  bytes_written: 'Data that programs wrote',
  device_bytes_written: 'Data that devices wrote',
  device_writes: 'Write requests to devices',
  write_amplification: 'Write amplification',
  erases: 'Flash blocks erased',
  programs: 'Flash pages programmed',
  reads: 'Flash pages read',
  gc_pages_copied: 'Flash pages copied by cleaning',
  most_erases: 'Erases of the most worn block',
  disk_mib_s: 'Speed of all devices',
  disk_busy_pct: 'Time that devices are busy',
  'NAME.mib_s': 'Speed of NAME',
  throughput_mib_s: 'Throughput of all programs',
  worst_stall_ms: 'Longest write() or fsync()',
  mean_at_risk_bytes: 'Usual data at risk',
  wear: 'Seeks and erases',
  pause_count: 'Number of pauses',
  first_pause_s: 'When the first pause comes',
  first_pause_dirty_pct: 'Share of memory unsaved at the first pause',
  pause_p50_ms: 'Typical pause',
  pause_p99_ms: 'Long pause (99th percentile)',
  pause_max_ms: 'Longest pause',
  short_pause_pct: 'Share of pauses up to 2 ms',
  stall_p50_ms: 'Typical stay in the throttle',
  stall_max_ms: 'Longest stay in the throttle',
  settled_stall_max_ms: 'Longest stay in the throttle, second half',
  balance_calls_per_s: 'Visits to the throttle each second',
  foreground_pct: 'Share of data that writers sent themselves',
  'cut.repairs': 'Repairs that fsck makes after the cut',
  'cut.replayed': 'Transactions replayed after the cut',
  'cut.discarded': 'Transactions discarded after the cut',
  'cuts.repair': 'Whether a cut in this run needs fsck',
  'verdict.damaged': 'Files that some cut leaves neither old nor new',
  'verdict.unsaved': 'Files that a cut after the end can leave unsaved',
  'verdict.repair': 'Whether any cut at all needs fsck',
  'calls.waited_s': 'Time that the program waits in its calls',
  'cut.NAME.FATE': 'Whether the cut leaves NAME FATE',
  'cuts.NAME.FATE_s': 'Time in which a cut leaves NAME FATE',
  'verdict.NAME.FATE': 'Whether any cut can leave NAME FATE',
  'NAME.CALL_p50_ms': 'Typical CALL() of NAME',
  'NAME.CALL_p99_ms': 'Slow CALL() of NAME (99th percentile)',
  'NAME.CALL_max_ms': 'Longest CALL() of NAME',
  'NAME.CALL_count': 'Number of CALL() calls by NAME',
  'NAME.peak_dirty_bytes': 'Most data unsaved in NAME',
  'NAME.mean_dirty_bytes': 'Usual data unsaved in NAME',
  'NAME.peak_memory_bytes': 'Most memory used by NAME',
  'NAME.reclaim_wait_ms': 'Time that NAME waits for memory',
  'NAME.missed_bytes': 'Data that NAME had to drop',
  'NAME.kill_ms': 'Time that NAME takes to die',
  'NAME.busy_pct': 'Time that NAME is busy',
  'NAME.programming_pct': 'Time that NAME programs new data',
  'NAME.copying_pct': 'Time that NAME loses to copying live pages',
  'NAME.erasing_pct': 'Time that NAME loses to erasing',
  'NAME.reading_pct': 'Time that NAME reads its flash',
  'NAME.latency_pct': 'Time that NAME loses to each command’s latency',
  'NAME.idle_pct': 'Time that NAME has no command',
  'NAME.flushes': 'Flushes of NAME’s cache',
  'NAME.seeks': 'Seeks of NAME',
  seeks_per_gib: 'Seeks for each GiB',
  write_ops: 'Write requests that the program sends itself',
  read_ops: 'Read requests that the program sends itself',
  system_cpu_pct: 'CPU time in the kernel',
  spin_cpu_pct: 'CPU time spent spinning',
  'profile.NAME_pct': 'CPU time in NAME',
  'NAME.util_pct': 'Time that NAME is held',
  'NAME.contention_pct': 'Share of tries that find NAME taken',
  'NAME.hold_mean_us': 'Mean hold of NAME',
  'NAME.wait_mean_us': 'Mean wait for NAME',
  'NAME.spin_cpu_pct': 'CPU time spent spinning on NAME',
  'NAME.acquisitions': 'Times that NAME is taken',
};

/** The columns of the series. */
const SAMPLED = {
  at_risk_bytes: 'Data at risk',
  level_bytes: 'Dirty level',
  oldest_at_risk_s: 'Age of the oldest data at risk',
  bytes_written: 'Data that programs have written',
  longest_pause_ms: 'Longest pause just then',
  'NAME.written_bytes': 'Data that NAME has written',
  'NAME.read_bytes': 'Data that NAME has read',
  'NAME.writes': 'Write requests that NAME has done',
  NAME_bytes: 'The NAME threshold',
};

const compiled = (table: Record<string, string>): (readonly [RegExp, string])[] =>
  Object.entries(table).map(([pattern, words]) => [
    new RegExp(`^${pattern.replaceAll('.', '\\.').replace(/[A-Z]+/g, '(?<$&>.+)')}$`),
    words.replace(/\b(?:NAME|CALL|FATE)\b/g, '$<$&>'),
  ]);

const TABLES = { result: compiled(RESULTS), sampled: compiled(SAMPLED) };

export interface PlainName {
  readonly label: string;
  /** Its place in a list. */
  readonly rank: number;
}

/** One that is not listed here, such as a column of a published table, is called by its own words. */
export function plainName(name: string, kind: keyof typeof TABLES = 'result'): PlainName {
  const table = TABLES[kind];
  const rank = table.findIndex(([pattern]) => pattern.test(name));
  const [pattern, words] = table[rank] ?? [];
  if (pattern && words) return { label: name.replace(pattern, words), rank };
  const own = name
    .replace(/_(?:bytes|[mk]ib_s|[mu]?s|pct)$/, '')
    .replaceAll('_', ' ')
    .replaceAll('.', ': ');
  return { label: own.charAt(0).toUpperCase() + own.slice(1), rank: table.length };
}
