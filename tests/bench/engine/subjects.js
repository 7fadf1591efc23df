/** What the engine's benchmark times. It is bundled first, as the product is. */
import { parseChange } from '../../../src/scenario/changes';
import { compile } from '../../../src/engine/orders';
import { scenarioOf } from '../../../src/scenario/link';

export * as marking from './marking-subjects.js';
export { keyFor } from '../../../src/analysis/assignments/paper';
export { shippedAssignments } from '../../../src/analysis/assignments/shipped';
export { advise } from '../../../src/analysis/advice/advise';
export { patientOf } from '../../../src/analysis/advice/patient';
export { runTrial } from '../../../src/analysis/advice/trial';
export { judge } from '../../../src/analysis/crash/verdict';
export { readProgram } from '../../../src/scenario/crash/program';
export { BUDGET_BYTES, Checkpoints } from '../../../src/engine/checkpoints';
export { Engine } from '../../../src/engine/engine';
export { headColumn } from '../../../src/engine/series';
export { Simulator } from '../../../src/engine/simulator';
export { PRESETS } from '../../../src/scenario/presets';

/** A preset's name, with NAME=VALUE changes. */
export const programOf = (base, ...sets) => compile(scenarioOf({ base, changes: sets.map(parseChange) }));
export { entrantsWith, raceOf } from '../../../src/analysis/race/field';
export { FIRST_POLICY } from '../../../src/analysis/race/link';
