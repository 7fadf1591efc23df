/** The example programs, in the order in which they are best read. */
import examples from '../../../content/crash/examples.yaml';

export interface Example {
  readonly name: string;
  readonly title: string;
  /** What it shows, in a sentence. */
  readonly summary: string;
  readonly text: string;
}

export const EXAMPLES = examples as readonly Example[];
