/** A scenario that is being put together, which remembers where each of its values came from. */
import { applyChanges, type Change } from '../../scenario/changes';
import { attempt } from '../../scenario/edit';
import { InputError, quote } from '../../scenario/input-error';
import { findSlot } from '../../scenario/names';
import type { Scenario, Values } from '../../scenario/scenario';
import { isNumeric } from '../../scenario/settings';
import { oneOf } from '../../scenario/format';

export type Origin = 'assumed' | 'pasted' | 'typed' | 'lab';

/** One of the form's own questions, which decide what the settings start from. One without choices takes text. */
export interface Question {
  readonly name: string;
  readonly label: string;
  readonly value: string;
  readonly origin: Origin;
  readonly choices?: readonly (readonly [value: string, label: string])[];
}

/** The form gives these the names of a host's files, so a bare number is in that file's unit. */
const HOST_UNITS = new Map([
  ['max_request', 'KiB'],
  ['read_ahead', 'KiB'],
  ['wbt_latency', 'us'],
]);

/** A person who types a small bare speed means MiB/s, and not bytes a second. */
function withUnit(scenario: Scenario, { name, value }: Change): Change {
  const { key = '', unit } = findSlot(scenario, name)?.setting ?? {};
  const meant = unit === 'rate' && Number(value) < 1e5 ? 'MiB/s' : HOST_UNITS.get(key);
  return { name, value: meant && /^\s*[\d.]+\s*$/.test(value) ? value.trim() + meant : value };
}

export class Draft {
  readonly origins = new Map<string, Origin>();
  readonly questions: Question[] = [];
  /** Why an answer was refused, by its name. */
  readonly problems = new Map<string, string>();
  /** What was run in place of what was asked for, and lesser notes on how the text was read. */
  readonly remarks: string[] = [];
  readonly notes: string[] = [];

  constructor(
    public scenario: Scenario,
    private readonly answers: readonly Change[],
    readonly usual: Origin,
  ) {}

  answerTo(name: string): string | undefined {
    return this.answers.findLast((answer) => answer.name === name)?.value;
  }

  /** Adds a question, and gives its answer: the person's, or else our guess. */
  ask<T extends string>(
    name: string,
    label: string,
    guess: T,
    choices?: readonly (readonly [T, string])[],
    origin = this.usual,
  ): T {
    const given = this.answerTo(name);
    const chosen = choices ? choices.find(([value]) => value === given)?.[0] : (given as T | undefined);
    if (choices && given !== undefined && chosen === undefined)
      this.problems.set(
        name,
        `${name} cannot be ${quote(given)}. It takes ${oneOf(choices.slice(0, 20).map(([value]) => value))}.`,
      );
    this.questions.push({
      name,
      label,
      choices,
      value: chosen ?? guess,
      origin: given === undefined ? origin : 'typed',
    });
    return chosen ?? guess;
  }

  /** Of a ratio and its bytes, setting either decides both. */
  mark(name: string, origin: Origin): void {
    const setting = findSlot(this.scenario, name)?.setting;
    this.origins.set(name, origin);
    if (setting && isNumeric(setting) && setting.twin) this.origins.set(setting.twin.key, origin);
  }

  /** Applies changes together if it can, and else each that it can. Gives the refusals. */
  private apply(changes: readonly Change[], origin: Origin): [string, string][] {
    if (changes.length === 0) return [];
    const changed = attempt(() => applyChanges(this.scenario, changes));
    if (!(changed instanceof InputError)) {
      this.scenario = changed;
      for (const { name } of changes) this.mark(name, origin);
      return [];
    }
    return changes.length === 1
      ? changes.map(({ name }) => [name, changed.message])
      : changes.flatMap((change) => this.apply([change], origin));
  }

  private changesFor(owner: string, values: Values): Change[] {
    return Object.entries(values)
      .map(([key, value]) => ({ name: `${owner}.${key}`, value: String(value) }))
      .filter(({ name }) => findSlot(this.scenario, name));
  }

  paste(owner: string, values: Values): void {
    for (const [, message] of this.apply(this.changesFor(owner, values), 'pasted'))
      this.remarks.push(`A pasted value was not used: ${message}`);
  }

  /** Only what nobody has given. */
  assume(owner: string, values: Values): void {
    this.apply(
      this.changesFor(owner, values).filter(({ name }) => !this.isGiven(name)),
      'assumed',
    );
  }

  isGiven(name: string): boolean {
    return (this.origins.get(name) ?? this.usual) !== 'assumed';
  }

  /** Every answer is a setting, unless it is to a question that has been asked or is `later`. */
  applyAnswers(later: readonly string[]): void {
    const asked = [...later, ...this.questions.map(({ name }) => name)];
    const changes = this.answers.filter(({ name }) => !asked.includes(name));
    for (const [name, message] of this.apply(
      changes.map((change) => withUnit(this.scenario, change)),
      'typed',
    ))
      this.problems.set(name, message);
  }
}
