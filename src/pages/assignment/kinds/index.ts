import type { Forms, KindName } from '../../../analysis/assignments/kinds';
import type { Question } from '../../../analysis/assignments/paper';
import { choice } from './choice';
import { cut } from './cut';
import { goal } from './goal';
import { number } from './number';
import { policy } from './policy';
import { program } from './program';
import type { View } from './view';

const VIEWS: { readonly [Name in KindName]: View<Forms[Name]> } = {
  choice,
  number,
  cut,
  goal,
  program,
  policy,
};

export const viewOf = <Name extends KindName>({ kind }: Question<Name>): View<Forms[Name]> => VIEWS[kind];
