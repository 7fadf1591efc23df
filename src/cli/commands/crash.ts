/** `crash`: what a power cut at each moment leaves of a program's files. */
import type { Command } from 'commander';
import { reportOn } from '../../analysis/crash/report';
import { Engine } from '../../engine/engine';
import { parseChange } from '../../scenario/changes';
import { CRASH_LIMITS } from '../../scenario/crash/language';
import { readProgram } from '../../scenario/crash/program';
import { straceCommand } from '../../scenario/crash/strace';
import { crashReport } from '../crash-report';
import { readTextFile } from '../inputs';
import { collect } from '../scenario-command';
import { EXIT, json, print } from '../terminal';

/** The table of modes costs eight verdicts, so a longer program gets it only on request. */
const MODES_CALLS_MAX = 100;

export function addCrash(program: Command): void {
  program
    .command('crash')
    .description('say what a power cut at any moment leaves of a program’s files on ext4')
    .argument('<program>', 'a file of calls, the output of strace, or - for standard input')
    .option('--set <NAME=VALUE>', 'change a setting, such as fs.auto_da_alloc=0; may be repeated', collect)
    .option('--mend', 'search for the fewest added fsyncs that make it safe')
    .option('--modes', 'give the verdict for every way of mounting ext4')
    .option('--json', 'print JSON')
    .addHelpText('after', `\nTo trace a program:\n  ${straceCommand()}`)
    .action(
      async (path: string, options: { set?: string[]; mend?: boolean; modes?: boolean; json?: boolean }) => {
        const read = readProgram(readTextFile(path, CRASH_LIMITS.traceLength));
        const modes = options.modes ?? (!options.json && read.calls.length <= MODES_CALLS_MAX);
        const changes = (options.set ?? []).map(parseChange);
        const report = reportOn(await Engine.create(), read, changes, { mend: options.mend, modes });
        print(options.json ? json(report) : crashReport(report));
        if (!report.safe) process.exitCode = EXIT.checkFailed;
      },
    );
}
