import type { Scenario } from '../scenario';

/** What stands under the overview. */
export type Panel =
  'lanes' | 'controller' | 'trace' | 'locks' | 'profile' | 'diagnosis' | 'survivors' | 'compare';

/** A named scenario. Its values are part of the link format: to change them, add a new name. */
export interface Preset {
  readonly name: string;
  /** For the menu. The scenario's own title is its question. */
  readonly label: string;
  /** Its heading in the menu, unless it belongs to a case or a recording. */
  readonly group?: string;
  readonly scenario: Scenario;
  /** The metrics shown beside the stage, with their headings. */
  readonly outcomes?: Readonly<Record<string, string>>;
  /** The settings that get a slider without being asked for. */
  readonly controls: readonly string[];
  /** More that suit it. They come after the explanation. */
  readonly furtherControls?: readonly string[];
  /** What it opens with, if it matters: the panel, and the task that is followed. */
  readonly panel?: Panel;
  readonly follow?: string;
  /** data/recordings has a real kernel's run under its name. */
  readonly recorded?: boolean;
}
