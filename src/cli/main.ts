/** The `writeback-lab` command. Each group of commands has a file in commands/. */
import { isMainThread } from 'node:worker_threads';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../scenario/input-error';
import { addCheck } from './commands/check';
import { addAssign } from './commands/assign';
import { addAdvise } from './commands/advise';
import { addCrash } from './commands/crash';
import { addExport } from './commands/export';
import { addFidelityCommands } from './commands/fidelity';
import { addGrade } from './commands/grade';
import { addRace } from './commands/race';
import { addScenarioCommands } from './commands/scenarios';
import { addServe } from './commands/serve';
import { addSettings } from './commands/settings';
import { addSweep } from './commands/sweep';
import { helpWithSweep } from './sweep-threads';
import { EXIT, warn } from './terminal';

const program = new Command('writeback-lab')
  .description('Simulates what happens after write() returns.')
  .version(version)
  .exitOverride();

addServe(program);
addScenarioCommands(program);
addSweep(program, new URL(import.meta.url));
addExport(program);
addAssign(program);
addGrade(program);
addCheck(program);
addSettings(program);
addAdvise(program);
addCrash(program);
addRace(program);
addFidelityCommands(program);

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await (isMainThread ? program.parseAsync() : helpWithSweep());
} catch (error) {
  if (error instanceof InputError) warn(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT.badInput;
}
