/** Ctrl-C, for the commands that can print what they have so far. */
import { setImmediate } from 'node:timers/promises';
import { EXIT } from './terminal';

/** Work should ask at least this often whether it is to go on. */
export const SLICE_MS = 50;

export type GoOn = () => Promise<boolean>;

/** From now on Ctrl-C makes the function that is returned answer false, and sets the exit code. */
export function catchInterrupt(): GoOn {
  let interrupted = false;
  // Not just once: npm passes on a signal that the terminal has sent to this process too.
  process.on('SIGINT', () => {
    interrupted = true;
    process.exitCode = EXIT.interrupted;
  });
  return async () => {
    await setImmediate();
    return !interrupted;
  };
}
