/** The YAML of a lesson or an assignment, which anyone may have written: its data, and the line of each value. */
import {
  LineCounter,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  type Document,
  type Node,
} from 'yaml';
import { formatCount } from '../../scenario/format';
import { InputError, quote } from '../../scenario/input-error';
import { LIMITS } from '../../scenario/limits';
import type { Finding, Path } from './finding';

/** Lines and columns count from 1. */
export interface Placed extends Finding {
  readonly line: number;
  readonly column?: number;
  readonly endColumn?: number;
}

export interface Source {
  /** Both are missing if there are faults. */
  readonly data?: unknown;
  readonly tree?: Document;
  readonly faults: readonly Placed[];
  readonly place: (finding: Finding) => Placed;
}

class NodeError extends Error {
  constructor(
    readonly node: Node,
    message: string,
  ) {
    super(message);
  }
}

/** Refuses a tree that would be too large or too deep once its aliases were written out, without writing them out. */
function requireSmall(root: unknown): void {
  const anchors = new Map<string, number | undefined>();
  let aliases = 0;
  function sizeOf(node: unknown, depth: number): number {
    if (!isNode(node)) return 0;
    if (depth > LIMITS.nesting) throw new NodeError(node, `This is nested more than ${LIMITS.nesting} deep.`);
    if (isAlias(node)) {
      if (++aliases > LIMITS.documentAliases)
        throw new NodeError(node, `The file is over the limit of ${LIMITS.documentAliases} aliases.`);
      const size = anchors.get(node.source);
      if (size !== undefined) return size;
      throw new NodeError(
        node,
        `${quote(`*${node.source}`)} names nothing that ends above it. Put a text that starts with * in quotes.`,
      );
    }
    if (node.anchor) anchors.set(node.anchor, undefined);
    let size = 1 + (isScalar(node) ? String(node.source).length : 0);
    if (isSeq(node)) for (const item of node.items) size += sizeOf(item, depth + 1);
    if (isMap(node)) {
      const keys = new Set<string>();
      for (const { key, value } of node.items) {
        if (!isScalar(key) || key.source === '__proto__')
          throw new NodeError(node, 'A key must be a plain name.');
        if (keys.has(String(key.source)))
          throw new NodeError(key, `The key ${quote(key.source)} is there twice.`);
        keys.add(String(key.source));
        size += sizeOf(key, depth + 1) + sizeOf(value, depth + 1);
      }
    }
    if (size > 2 * LIMITS.documentLength)
      throw new NodeError(
        node,
        `With its aliases written out, the file is over the limit of ${formatCount(2 * LIMITS.documentLength)} characters.`,
      );
    if (node.anchor) anchors.set(node.anchor, size);
    return size;
  }
  sizeOf(root, 0);
}

/** As far along the path as the text goes: a key with its value if that is short, or else the key alone. */
function stretchOf(tree: Document, path: Path): [from: number, to: number] {
  let node: unknown = tree.contents;
  let stretch: [number, number] = [tree.contents?.range?.[0] ?? 0, Infinity];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = pair ? pair.value : isSeq(node) ? node.items[Number(step)] : undefined;
    const first = pair?.key ?? node;
    if (!isNode(first) || !first.range) break;
    stretch = [first.range[0], (isNode(node) && !isCollection(node) && node.range?.[1]) || first.range[1]];
  }
  return stretch;
}

const QUOTING = ' Put a text in quotes if it has ": " in it, or starts with a sign such as { or [.';
const FOR_WANT_OF_QUOTES = ['BLOCK_AS_IMPLICIT_KEY', 'UNEXPECTED_TOKEN', 'BAD_SCALAR_START'];

export function readSource(saved: string): Source {
  const text = saved.replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const at = (from: number, to: number, finding: Finding): Placed => {
    const [start, end] = [lineCounter.linePos(from), lineCounter.linePos(Math.min(to, text.length))];
    const within = end.line === start.line && end.col > start.col;
    return {
      ...finding,
      line: Math.max(start.line, 1),
      ...(within && { column: start.col, endColumn: end.col }),
    };
  };
  const refused = (problem: string, from = 0): Source => ({
    faults: [at(from, from, { path: [], problem })],
    place: (finding) => ({ ...finding, line: 1 }),
  });
  if (text.length > LIMITS.documentLength)
    return refused(`The file is over the limit of ${formatCount(LIMITS.documentLength)} characters.`);
  // The library would look for equal keys pair by pair.
  const tree = parseDocument(text, {
    lineCounter,
    merge: true,
    schema: 'core',
    resolveKnownTags: false,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = tree.errors;
  if (error?.code === 'MULTIPLE_DOCS')
    return refused('A file holds one document, so it cannot have --- here.', error.pos[0]);
  const hardSpace = error && /^ *\u00a0|[:-]\u00a0/m.exec(text);
  if (hardSpace)
    return refused('This line has a no-break space where YAML needs a plain one.', hardSpace.index);
  if (error)
    return refused(
      `This is not valid YAML: ${error.message.slice(0, 120).replace(/\p{Cc}/gu, '?')}.${FOR_WANT_OF_QUOTES.includes(error.code) ? QUOTING : ''}`,
      error.pos[0],
    );
  if (!isMap(tree.contents))
    return refused(
      text.trim() === ''
        ? 'The file is empty.'
        : 'This is no lesson or assignment: it has no keys, such as title.',
    );
  try {
    requireSmall(tree.contents);
    const data: unknown = tree.toJS({ maxAliasCount: -1 });
    return { data, tree, faults: [], place: (finding) => at(...stretchOf(tree, finding.path), finding) };
  } catch (problem) {
    return refused((problem as Error).message, problem instanceof NodeError ? problem.node.range?.[0] : 0);
  }
}

/** The data, or an InputError that names the first fault and its line. */
export function dataIn(text: string): unknown {
  const {
    data,
    faults: [fault],
  } = readSource(text);
  if (fault) throw new InputError(`Line ${fault.line}: ${fault.problem}`);
  return data;
}
