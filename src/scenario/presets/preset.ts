import { readScenario } from '../read';
import type { Scenario } from '../scenario';

/** The change that an investigation is known for, as one button. */
export interface Twist {
  readonly label: string;
  /** What the button says once the change is made. */
  readonly back: string;
  readonly set: Readonly<Record<string, string>>;
  /** The column of the case's tables that is shown under the button, if not the first. */
  readonly metric?: string;
}

/** A named scenario. Its values are part of the link format: to change them, add a new name. */
export interface PresetFile {
  readonly name: string;
  /** For the menu. The scenario's own title is its question. */
  readonly label: string;
  /** Its heading in the menu, unless it belongs to a case or a recording. */
  readonly group?: string;
  /** As a scenario's file would hold it, or a function that makes that. */
  readonly scenario: object;
  /** The metrics shown beside the stage, with their headings. */
  readonly outcomes?: Readonly<Record<string, string>>;
  /** The settings that suit it best. The first three stand beside the stage, where twins count as one. */
  readonly controls: readonly string[];
  /** The three that stand there instead, if some of the first do little when they are moved a little. */
  readonly front?: readonly string[];
  /** More that suit it. They come next in the drawer. */
  readonly furtherControls?: readonly string[];
  /** An investigation has one, and opens just before its run's main highlight. */
  readonly twist?: Twist;
  /** That highlight's name, if it is not the one that is watched for longest. */
  readonly punchline?: string;
  /** The panel that Details opens at, if not the lanes, and the task that is followed. */
  readonly panel?: string;
  readonly follow?: string;
  /** The version of Linux whose recording it repeats. */
  readonly recorded?: '6.1' | '6.12';
}

export interface Preset extends PresetFile {
  readonly scenario: Scenario;
}

/** Its scenario is read when it is first asked for. To read them all would hold up every page's start. */
export function presetFrom(file: PresetFile): Preset {
  let scenario: Scenario | undefined;
  return {
    ...file,
    get scenario() {
      return (scenario ??= readScenario(
        typeof file.scenario === 'function' ? (file.scenario as () => object)() : file.scenario,
      ));
    },
  };
}
