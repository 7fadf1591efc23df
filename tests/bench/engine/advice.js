/** How long the advice takes on one processor, from what is pasted to the ranked cures. */
import { readFileSync } from 'node:fs';
import { atMost, bestOf, report, timeMs } from './measure.js';

const given = (values) => ({ answers: Object.entries(values).map(([name, value]) => ({ name, value })) });

const INQUIRIES = {
  'a pasted host': {
    paste: readFileSync(new URL('../../fixtures/hosts/postgres-on-lvm.txt', import.meta.url), 'utf8'),
  },
  ...Object.fromEntries(
    ['hard-disk', 'sata-ssd', 'nvme', 'cloud-volume'].map((drive) => [`commits, ${drive}`, given({ drive })]),
  ),
  'commits, 256 GiB of memory': given({ 'machine.dirtyable': '256GiB' }),
  'a copy that hangs, usb-stick': given({ symptom: 'end', drive: 'usb-stick' }),
  'database-backup, from the lab': { lab: { base: 'database-backup', changes: [] } },
};

export async function bench({ Engine, advise, patientOf, runTrial }) {
  console.log('\nAdvice: CPU time on one processor, best of 2.\n');
  const engine = await Engine.create();
  for (const [name, inquiry] of Object.entries(INQUIRIES)) {
    let runs;
    const run = async (order) => {
      runs += 1 + order.nudges;
      return runTrial(engine, order);
    };
    const work = () => {
      runs = 0;
      return advise(patientOf({ paste: '', answers: [], ...inquiry }), run);
    };
    const [ms] = await bestOf(2, [() => timeMs(work)]);
    report(name, ms, 'ms', atMost(3000), `${runs} runs`);
  }
}
