/** For ESLint's no-restricted-syntax: code asks a part what it has, and never which one it is. */
import { readFileSync } from 'node:fs';
import { inRoot } from './project.js';

const codes = JSON.parse(readFileSync(inRoot('src/scenario/parts/codes.json'), 'utf8'));
const anyOf = (names) => `/^(${names.join('|').replaceAll('.', '\\.')})$/`;

const KERNEL = anyOf(codes['choices of kernel']);
const CHOOSER = anyOf(['kernel', 'type', 'scheduler']);
const PART = anyOf(
  ['kernel', 'DEVICE.type', 'DEVICE.scheduler'].flatMap((name) => codes[`choices of ${name}`]),
);

/** Rows that a View has whenever it has a certain part, so that to count them is to ask for the part. */
const TELLTALE = anyOf(['flusher', 'mark', 'buffers', 'lru', 'flash', 'ftl'].map((row) => `view_${row}`));

const chooser = (path) =>
  `:matches([${path}.name=${CHOOSER}], [${path}.property.name=${CHOOSER}], [${path}.expression.property.name=${CHOOSER}])`;
const method = (...names) => `CallExpression[callee.property.name=${anyOf(names)}]`;

export const ASKING_WHICH_PART = [
  `:matches(BinaryExpression, SwitchCase) > Literal[value=${KERNEL}]`,
  `Property > Literal.key[value=${KERNEL}]`,
  `BinaryExpression${chooser('left')}[right.value=${PART}]`,
  `SwitchStatement${chooser('discriminant')} > SwitchCase[test.value=${PART}]`,
  `${method('includes')}${chooser('arguments.0')} > MemberExpression > ArrayExpression > Literal[value=${PART}]`,
  `${method('startsWith', 'endsWith', 'includes', 'match')}:matches([callee.object.name='kernel'], [callee.object.property.name='kernel'])`,
  `MemberExpression[property.name='length']:matches([object.name=${TELLTALE}], [object.property.name=${TELLTALE}])`,
].map((selector) => ({
  selector,
  message: "Ask a part what it has, as in kernelOf(scenario).has('ratelimit'), and not which one it is.",
}));
