/** What the engine's benchmark times. It is bundled first, as the product is. */
export { Checkpoints } from '../../src/engine/checkpoints';
export { Engine } from '../../src/engine/engine';
export { compile } from '../../src/engine/orders';
export { Survey } from '../../src/engine/survey';
export { parseChange } from '../../src/scenario/changes';
export { scenarioOf } from '../../src/scenario/link';
export { PRESETS } from '../../src/scenario/presets';
