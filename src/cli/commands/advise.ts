/** `advise`: why writes stall on a host or in a scenario, and what helps. */
import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { advise, type Runner } from '../../analysis/advice/advise';
import {
  isStallLink,
  NO_INQUIRY,
  readStallLink,
  writeStallLink,
  type Inquiry,
} from '../../analysis/advice/inquiry';
import { patientOf } from '../../analysis/advice/patient';
import { summaryOf } from '../../analysis/advice/summary';
import { runTrial } from '../../analysis/advice/trial';
import { Engine } from '../../engine/engine';
import { parseChange } from '../../scenario/changes';
import { oneOf } from '../../scenario/format';
import { SURVEY_COMMAND } from '../../scenario/import';
import { InputError, quote } from '../../scenario/input-error';
import { USUAL_SITE } from '../../scenario/request';
import { adviceReport, valuesReport } from '../advice-report';
import { nameOfFile, readScenarioArgument, readTextFile } from '../inputs';
import { warningsIn } from '../pasted';
import { withProgress } from '../progress';
import { collect } from '../scenario-command';
import { json, print, warn } from '../terminal';

interface Options {
  readonly set?: string[];
  readonly cure?: string;
  readonly values?: boolean;
  readonly command?: boolean;
  readonly json?: boolean;
}

function inquiryFrom(source: string | undefined): Inquiry {
  if (source === undefined) return NO_INQUIRY;
  const text = source === '-' || existsSync(source) ? readTextFile(source) : undefined;
  if (text?.trim() === '') throw new InputError(`${nameOfFile(source)} is empty.`);
  if (text !== undefined && (source === '-' || !text.trimStart().startsWith('{')))
    return { paste: text, answers: [] };
  if (isStallLink(source)) return readStallLink(new URLSearchParams(source.replace(/^[^#]*#[^?]*/, '')));
  return { ...NO_INQUIRY, lab: readScenarioArgument(source, {}).link };
}

async function run(source: string | undefined, options: Options): Promise<string> {
  if (options.command) return SURVEY_COMMAND;
  const given = inquiryFrom(source);
  const inquiry = { ...given, answers: [...given.answers, ...(options.set ?? []).map(parseChange)] };
  const patient = patientOf(inquiry);
  const [problem] = patient.problems.values();
  if (problem) throw new InputError(problem.replace(/\p{Cc}/gu, '?'));
  warningsIn({ notes: [...patient.doubts] }).forEach(warn);
  if (options.values && !options.json) return valuesReport(patient);

  const engine = await Engine.create();
  // Each run waits its turn in the event loop, so that the bar moves between them.
  const runner: Runner = (order) => setImmediate().then(() => runTrial(engine, order));
  const advice = await withProgress('cures', 1, (advance) =>
    advise(patient, runner, ({ done, total }) => advance(done, total)),
  );
  const ids = advice.cures.map(({ id }) => id);
  if (options.cure !== undefined && !ids.includes(options.cure))
    throw new InputError(
      `--cure cannot be ${quote(options.cure)}. ${ids.length > 0 ? `It takes ${oneOf(ids)}.` : 'No cure was tried.'}`,
    );
  const link = USUAL_SITE + writeStallLink({ ...inquiry, advise: true });
  return options.json
    ? json({ ...summaryOf(patient, advice), link })
    : adviceReport(patient, advice, options.cure);
}

export function addAdvise(program: Command): void {
  program
    .command('advise')
    .description('say why writes stall on a host or in a scenario, and rank the cures')
    .argument('[source]', 'a file of what --command prints, - for standard input, a scenario or a link')
    .option(
      '--set <NAME=VALUE>',
      'give a value, such as drive=nvme or disk.rate=80MiB/s; may be repeated',
      collect,
    )
    .option('--cure <ID>', 'give the commands for this cure, and not for the best')
    .option('--values', 'only list every value of the run, and where it came from')
    .option('--command', 'only print the command that describes a host; it needs no root')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nFor this machine:\n  writeback-lab advise --command | sh | writeback-lab advise -',
    )
    .action(async (source: string | undefined, options: Options) => print(await run(source, options)));
}
