/** `check`: the checks of the teacher's desk, for a course's CI. */
import type { Command } from 'commander';
import { SAMPLE_SIZE } from '../../analysis/assignments/sample';
import { Checker, describeSample, examine } from '../../analysis/documents/examine';
import { isError } from '../../analysis/documents/finding';
import { NEITHER, kindOfText, type Kind } from '../../analysis/documents/kind';
import { readSource, type Placed } from '../../analysis/documents/source';
import { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { formatCount, plural } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import { nameOfFile, readTextFile } from '../inputs';
import { mapWithProgress } from '../progress';
import { EXIT, json, print } from '../terminal';

const VARIANTS_MAX = 10_000;

interface Options {
  readonly variants: string;
  readonly strict?: boolean;
  readonly json?: boolean;
}

function readFile(file: string): { file: string; text: string; kind: Kind } {
  const text = attempt(() => readTextFile(file));
  if (text instanceof InputError) {
    const isNamed = text.message.includes(quote(file)) || text.message.includes(nameOfFile(file));
    throw isNamed ? text : new InputError(`${nameOfFile(file)}: ${text.message}`);
  }
  if (text.length > LIMITS.documentLength)
    throw new InputError(
      `${nameOfFile(file)} is over the limit of ${formatCount(LIMITS.documentLength)} characters.`,
    );
  const kind = kindOfText(text);
  if (!kind) throw new InputError(`${nameOfFile(file)} ${NEITHER}`);
  return { file, text, kind };
}

/** In the form that editors and CI services link to its line. */
const lineOf = (file: string, { line, severity = 'error', problem }: Placed): string =>
  `${file}:${line}: ${severity}: ${problem.replace(/\p{Cc}+/gu, ' ')}`;

async function check(files: readonly string[], options: Options): Promise<void> {
  const variants = Number(options.variants);
  if (!Number.isInteger(variants) || variants < 1 || variants > VARIANTS_MAX)
    throw new InputError(
      `--variants cannot be ${quote(options.variants)}. It takes a whole number from 1 to ${formatCount(VARIANTS_MAX)}.`,
    );
  const read = files.map(readFile);
  const checker = new Checker(await Engine.create());
  const checked = await mapWithProgress('files', read, ({ file, text, kind }) => {
    const source = readSource(text);
    const { findings, sample } = source.tree
      ? examine(checker, source.data, variants)
      : { findings: [], sample: undefined };
    const placed = [...source.faults, ...findings.map(source.place)].sort((a, b) => a.line - b.line);
    return { file, kind, placed, sample };
  });
  const reports = checked.map(({ file, kind, placed, sample }) => {
    const errors = placed.filter(isError).length;
    const ok = (options.strict ? placed.length : errors) === 0;
    if (!options.json) {
      for (const finding of placed) print(lineOf(file, finding));
      const tally = `${plural(errors, 'error')}, ${plural(placed.length - errors, 'warning')}.`;
      print(
        `${file}: the ${kind} ${ok ? 'passes' : 'fails'}: ${tally}${sample ? ` ${describeSample(sample)}` : ''}`,
      );
    }
    return {
      ...{ file, kind, ok },
      findings: placed.map(({ line, path, severity = 'error', problem }) => ({
        line,
        path,
        severity,
        problem,
      })),
      sample: sample && { variants: sample.variants, faulty: sample.faulty, different: sample.different },
    };
  });
  if (options.json) print(json(reports));
  if (reports.some(({ ok }) => !ok)) process.exitCode = EXIT.checkFailed;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('hold lessons and assignments to the engine, as the teacher’s desk does')
    .argument('<file...>', 'a lesson or an assignment in YAML, or - for standard input')
    .option('--variants <count>', 'how many of an assignment’s variants to try', String(SAMPLE_SIZE))
    .option('--strict', 'let a warning fail too')
    .option('--json', 'print JSON')
    .action(check);
}
