import type { Scene } from '../scene';
import type { Sentence } from './sentence';
import { storyOf } from './story';

/** One plain sentence on what is happening and why. Figures are left to the stage and the chain. */
export const captionOf = (scene: Scene): Sentence => storyOf(scene).caption;
