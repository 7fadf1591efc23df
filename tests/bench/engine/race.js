/** How long the whole race takes: a reader's policy and the shipped ones, from their texts to the standings. */
import { atMost, bestOf, report, timeMs } from './measure.js';

export async function bench({ Engine, FIRST_POLICY, entrantsWith, raceOf }) {
  console.log('\nThe race: CPU time for six policies on five workloads.\n');
  const entrants = entrantsWith([{ name: 'own', text: FIRST_POLICY }]);
  const engine = await Engine.create();
  const race = (field) => () => timeMs(() => raceOf(engine, field));
  report('The whole race, the first time', await race(entrants)(), 'ms', atMost(2000));
  const [whole, own] = await bestOf(3, [race(entrants), race(entrants.slice(0, 1))]);
  report('The same, best of 3', whole, 'ms', atMost(2000));
  report('The reader’s policy alone, as after an edit', own, 'ms');
}
