/** `export`: a run in a form that another program reads. */
import { Option, type Command } from 'commander';
import { chromeTrace } from '../../analysis/chrome-trace';
import { metricsCsv, seriesCsv } from '../../analysis/csv';
import { metricsOf, stoppedBecause } from '../../analysis/metrics';
import { compile } from '../../engine/orders';
import { toNs } from '../../engine/setting-codes';
import { Simulator, type Outcome } from '../../engine/simulator';
import { formatCount, formatNs } from '../../scenario/format';
import { writeSysctlConf } from '../../scenario/import';
import { InputError } from '../../scenario/input-error';
import { writeSeconds } from '../../scenario/link';
import type { Scenario } from '../../scenario/scenario';
import { readMoment } from '../../scenario/values';
import { chosen, scenarioCommand, type ScenarioOptions } from '../scenario-command';
import { print, warn, warnIfStopped, write } from '../terminal';

const FORMS = ['series', 'metrics', 'trace', 'sysctl'] as const;

interface Options extends ScenarioOptions {
  readonly as: (typeof FORMS)[number];
  readonly from?: string;
  readonly to?: string;
}

type Stretch = readonly [fromNs: number, toNs: number];

function readStretch({ as, from, to }: Options): Stretch {
  if ((from ?? to) !== undefined && as !== 'series' && as !== 'trace')
    throw new InputError(`--from and --to go with --as series or --as trace, not with --as ${as}.`);
  const begin = from === undefined ? 0 : toNs(readMoment('--from', from));
  const end = to === undefined ? Infinity : toNs(readMoment('--to', to));
  if (end <= begin)
    throw new InputError(`--to (${formatNs(end)}) must be later than --from (${formatNs(begin)}).`);
  return [begin, end];
}

async function printTrace(
  simulator: Simulator,
  scenario: Scenario,
  { id, series, report }: Outcome,
  [begin, end]: Stretch,
): Promise<void> {
  const recorded = await simulator.record(id, begin, end);
  if (!recorded) throw new Error('The run was replaced while it was traced.');
  print(chromeTrace(scenario, series, recorded));
  const shown = recorded.start.view_thread.filter(({ task }) => task >= 0).length;
  if (shown < report.report_thread.length)
    warn(`note: The trace has tracks for ${shown} of the ${formatCount(report.report_thread.length)} tasks.`);
  if (recorded.toNs < end)
    warn(
      `warning: The trace was full at ${formatNs(recorded.toNs)} of ${formatNs(end)}, and is cut short there. For the next part, add --from ${writeSeconds(recorded.toNs / 1e9)}.`,
    );
}

async function exportRun(argument: string, options: Options): Promise<void> {
  const [begin, end] = readStretch(options);
  const { scenario } = chosen(argument, options);
  if (options.as === 'sysctl') {
    write(writeSysctlConf(scenario));
    return;
  }

  const simulator = new Simulator();
  const outcome = await simulator.run(compile(scenario));
  if (!outcome) throw new Error('The run was abandoned.');
  const { report, series } = outcome;
  const lastNs = report.run.now_ns;
  if (begin > 0 && begin >= lastNs)
    throw new InputError(
      `--from (${formatNs(begin)}) must be before the end of the run, which is at ${formatNs(lastNs)}.`,
    );
  if (options.as === 'metrics') write(metricsCsv(scenario, metricsOf(scenario, report, series)));
  else if (options.as === 'series') write(seriesCsv(scenario, series, begin, end));
  else await printTrace(simulator, scenario, outcome, [begin, Math.min(end, lastNs)]);
  warnIfStopped(stoppedBecause(scenario, report));
}

export function addExport(program: Command): void {
  scenarioCommand(
    program,
    'export',
    'print a run as CSV or Chrome trace JSON, or its settings as sysctl.conf',
  )
    .addOption(new Option('--as <FORM>', 'what to print').choices(FORMS).makeOptionMandatory())
    .option('--from <TIME>', 'where a series or a trace begins (default: the start)')
    .option('--to <TIME>', 'where it ends (default: the end of the run)')
    .action(exportRun);
}
