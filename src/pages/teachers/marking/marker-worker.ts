/** One of the workers that mark. Each has an engine of its own. */
import { expose } from 'comlink';
import {
  markerFor,
  type Homework,
  type Marked,
  type Marker,
  type Scheme,
} from '../../../analysis/marking/homework';
import { Engine } from '../../../engine/engine';
import { attempt } from '../../../scenario/edit';
import { InputError } from '../../../scenario/input-error';

export class Assistant {
  private marker?: Marker;

  /** A text is the reason why the homework cannot be marked. */
  async open(homework: Homework): Promise<Scheme | string> {
    const engine = await Engine.create();
    const marker = attempt(() => markerFor(engine, homework));
    if (marker instanceof InputError) return marker.message;
    this.marker = marker;
    return marker.scheme;
  }

  mark(link: string): Marked | undefined {
    return this.marker?.mark(link);
  }
}

expose(new Assistant());
