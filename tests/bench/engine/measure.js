/** Timing on a machine that others may be using, and printing a figure beside its target. */

/** CPU time counts V8's helper threads, and the clock counts other programs. The less of the two is nearer. */
export async function timeMs(work) {
  const [cpu, began] = [process.cpuUsage(), performance.now()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return Math.min((user + system) / 1000, performance.now() - began);
}

/** The least that each of some measurements gives. They take turns, so a busy spell hits all alike. */
export async function bestOf(rounds, measurements) {
  const best = measurements.map(() => Infinity);
  for (let round = 0; round < rounds; round++)
    for (const [at, measure] of measurements.entries()) best[at] = Math.min(best[at], await measure());
  return best;
}

export function runAlone(engine, program) {
  engine.load(program);
  engine.advance(program.durationNs);
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((total, value) => total + Math.log(value), 0) / values.length);

export const atMost = (limit) => ({ holds: (value) => value <= limit, text: `at most ${limit}` });
export const atLeast = (limit) => ({ holds: (value) => value >= limit, text: `at least ${limit}` });

export function report(what, value, unit, target, note = '') {
  const verdict = target ? `${target.holds(value) ? 'holds' : 'MISSES'}: ${target.text}` : '';
  const figure = `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;
  console.log(what.padEnd(52), figure.padStart(11), verdict.padEnd(22), note);
}
