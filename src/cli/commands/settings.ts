/** `settings`: what each line of a host's settings or of a fio job file does. */
import type { Command } from 'commander';
import { readPastedFile } from '../inputs';
import { readingReport, warningsIn } from '../pasted';
import { json, print, warn } from '../terminal';

export function addSettings(program: Command): void {
  program
    .command('settings')
    .description('read a host’s settings, fio jobs or dd commands, and say what each line does')
    .argument('<file>', 'a text file, or - for standard input')
    .option('--json', 'print the resulting values as JSON')
    .action((path: string, options: { json?: boolean }) => {
      const reading = readPastedFile(path);
      print(options.json ? json(reading.result) : readingReport(reading));
      if (options.json) warningsIn(reading).forEach(warn);
    });
}
