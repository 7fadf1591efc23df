/** `predict` and `validate`: the simulation beside real kernels. */
import type { Command } from 'commander';
import { CASES } from '../../analysis/cases';
import { RECORDED_CRASHES } from '../../analysis/crash/recorded';
import { predict } from '../../analysis/predict';
import { predictExt4 } from '../../analysis/predict-ext4';
import { allAccountedFor, validate } from '../../analysis/validate';
import { Engine } from '../../engine/engine';
import { RECORDINGS } from '../../scenario/recordings';
import { caveatsForExt4 } from '../../scenario/recordings/ext4-machine';
import { namesItsFormat, readExt4Setup } from '../../scenario/recordings/ext4-setup';
import { caveatsFor } from '../../scenario/recordings/machine';
import { readSetup } from '../../scenario/recordings/setup';
import { readJsonFile, readWindow } from '../inputs';
import { validationReport } from '../reports';
import { EXIT, json, print, warn, warnIfStopped } from '../terminal';

export function addFidelityCommands(program: Command): void {
  program
    .command('predict')
    .description('simulate the set-up of a recording, and print its summary as JSON')
    .argument('<setup>', 'a setup.json')
    .option('--window <FROM,TO>', 'the seconds to average over (default: the second half)')
    .option('--json', 'accepted; the output is always JSON')
    .action(async (path: string, options: { window?: string }) => {
      const data = readJsonFile(path);
      const setup = namesItsFormat(data) ? readExt4Setup(data) : readSetup(data);
      const window =
        options.window === undefined
          ? ([setup.duration_s / 2, setup.duration_s] as const)
          : readWindow(options.window);
      const engine = await Engine.create();
      const [prediction, caveats] =
        'format' in setup
          ? [predictExt4(engine, setup, window), caveatsForExt4(setup)]
          : [predict(engine, setup, window), caveatsFor(setup)];
      print(json(prediction));
      caveats.forEach(warn);
      warnIfStopped(prediction.stopped);
    });

  program
    .command('validate')
    .description('compare the simulation with the recordings of a real kernel and the published tables')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { ext4Recordings } = await import('../../scenario/recordings/ext4');
      const figures = validate(await Engine.create(), RECORDINGS, ext4Recordings(), CASES, RECORDED_CRASHES);
      const ok = allAccountedFor(figures);
      print(options.json ? json({ ok, figures }) : validationReport(figures));
      if (!ok) process.exitCode = EXIT.checkFailed;
    });
}
