import type { Recording } from '../recordings';
import type { Scenario } from '../scenario';

/** A named scenario. Its values are part of the link format: to change them, add a new name. */
export interface Preset {
  readonly name: string;
  /** For the menu. The scenario's own title is its question. */
  readonly label: string;
  readonly scenario: Scenario;
  /** The settings that get a slider without being asked for. */
  readonly controls: readonly string[];
  /** More that suit it. They come after the explanation. */
  readonly furtherControls?: readonly string[];
  /** What a real kernel did in the same set-up. */
  readonly recording?: Recording;
}
