/** What the page's worker offers. It judges with the code that marks hand-ins, and all that it returns is plain data. */
import type { Assignment } from '../../analysis/assignments/assignment';
import { exerciseOf, type Exercise, type Posed, type Who } from '../../analysis/assignments/exercise';
import type { Ruling } from '../../analysis/assignments/kinds/kind';
import { markPart, type PartMark } from '../../analysis/assignments/marking';
import { explained, paperOf, type Explained, type Paper } from '../../analysis/assignments/paper';
import { Runner } from '../../analysis/assignments/runner';
import { Engine } from '../../engine/engine';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';

export interface Variant {
  readonly assignment: Assignment;
  readonly who: Who;
}

export interface Refusal {
  readonly refusal: string;
}

function orRefusal<T>(action: () => T): T | Refusal {
  const result = attempt(action);
  return result instanceof InputError ? { refusal: result.message } : result;
}

export class Examiner {
  private readonly runner = Engine.create().then((engine) => new Runner(engine));
  private latest?: { readonly key: string; readonly exercise: Exercise };

  async paper(variant: Variant): Promise<Paper | Refusal> {
    const runner = await this.runner;
    return orRefusal(() => paperOf(runner, this.exercise(variant)));
  }

  async mark(variant: Variant, part: string, answer: string): Promise<PartMark> {
    return markPart(await this.runner, this.posed(variant, part), answer);
  }

  /** How work in progress stands. Unlike a mark, it also tells of the start, where nothing has been changed yet. */
  async check(variant: Variant, part: string, answer: string): Promise<Ruling> {
    const runner = await this.runner;
    const ruling = attempt(() => this.posed(variant, part).mark(runner, answer));
    return ruling instanceof InputError ? { right: false, given: answer, note: ruling.message } : ruling;
  }

  async explain(variant: Variant, part: string): Promise<Explained | Refusal> {
    const runner = await this.runner;
    return orRefusal(() => explained(runner, this.posed(variant, part)));
  }

  private exercise(variant: Variant): Exercise {
    const key = JSON.stringify(variant);
    if (this.latest?.key !== key)
      this.latest = { key, exercise: exerciseOf(variant.assignment, variant.who) };
    return this.latest.exercise;
  }

  private posed(variant: Variant, id: string): Posed {
    const posed = this.exercise(variant).parts.find(({ part }) => part.id === id);
    if (!posed) throw new Error(`The paper has no part ${id}.`);
    return posed;
  }
}
