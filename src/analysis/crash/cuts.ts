/** Runs a crash program, and gives what every cut leaves under the program's own names for its files. */
import type { Engine } from '../../engine/engine';
import type { Change } from '../../scenario/changes';
import type { Program } from '../../scenario/crash/language';
import { scenarioFor, scriptOf } from '../../scenario/crash/scenario';
import { renamed } from './renamed';
import { crashesOf } from './states';
import type { Crashes } from './types';

/** The cuts of one run: the preset `crash` with these changes, `fs.busy` among them. */
export function cutsOf(engine: Engine, program: Program, changes: readonly Change[] = []): Crashes {
  const crashes = crashesOf(engine, scenarioFor(program, changes));
  const script = scriptOf(program);
  return script.sameNames ? crashes : renamed(crashes, script.nameOf);
}
