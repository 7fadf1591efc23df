/** What every command says, and how it ends. */

export const EXIT = { checkFailed: 1, badInput: 2, stopped: 3, interrupted: 130 };

export const write = (text: string): void => void process.stdout.write(text);
export const print = (text: string): void => write(`${text}\n`);
export const warn = (text: string): void => void process.stderr.write(`${text}\n`);
export const json = (data: unknown): string => JSON.stringify(data, null, 2);

/** If there is a reason why the result is partial, gives it and sets the exit code. */
export function warnIfStopped(reason: string | undefined): void {
  if (reason === undefined) return;
  warn(reason);
  process.exitCode ??= EXIT.stopped;
}
