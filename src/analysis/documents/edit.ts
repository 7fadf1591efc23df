/** What a form does to a lesson's or an assignment's YAML. The text is the only copy, so comments and order stay. */
import {
  Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  visit,
  type Node,
  type YAMLMap,
} from 'yaml';
import type { Path } from './finding';
import { readSource } from './source';

/** Without a value, the key or the item is removed. An item may instead change places with another. */
export type Edit =
  { readonly path: Path; readonly value?: unknown } | { readonly path: Path; readonly swap: number };

const ONE_LINE = 72;
const STYLE = { lineWidth: 0 };

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const valueAt = (data: unknown, path: Path): unknown =>
  path.reduce<unknown>(
    (owner, step) =>
      typeof owner === 'object' && owner !== null && Object.hasOwn(owner, step)
        ? Reflect.get(owner, step)
        : undefined,
    data,
  );

/** A short list or map of plain values goes on one line. */
function nodeOf(tree: Document, value: unknown): Node {
  const root = tree.createNode(value, { aliasDuplicateObjects: false });
  visit(root, {
    Scalar(_, node) {
      // As a block, a text of blanks alone would lose some.
      if (typeof node.value === 'string' && node.value.trim() === '') node.type = 'QUOTE_DOUBLE';
    },
    Collection(_, node) {
      const items = Object.values(node.toJSON() as object);
      node.flow =
        JSON.stringify(node).length <= ONE_LINE &&
        items.every((item) => typeof item !== 'object' && !/\s/.test(String(item)));
    },
  });
  return root;
}

export function writeYaml(data: object): string {
  const tree = new Document();
  tree.contents = Object.assign(nodeOf(tree, data), { flow: false });
  return tree.toString(STYLE);
}

const merges = (node: unknown): node is YAMLMap =>
  isMap(node) && node.items.some(({ key }) => isScalar(key) && key.source === '<<');
const isShared = (node: unknown): boolean =>
  isAlias(node) || merges(node) || (isNode(node) && Boolean(node.anchor));

function sharesWithin(root: unknown): boolean {
  let found = false;
  if (isNode(root))
    visit(root, (_, node) => {
      found ||= isShared(node);
    });
  return found;
}

/** An edit must change its own place alone. If aliases tie that to another, each gets a copy of its own. */
function untie(tree: Document, path: Path): void {
  const onTheWay = path.map((_, length) => tree.getIn(path.slice(0, length), true));
  if (!onTheWay.some(isShared) && !sharesWithin(tree.getIn(path, true))) return;
  const copies = new Map<unknown, Node>();
  visit(tree, (_, node) => {
    if (!isAlias(node) && !merges(node)) return undefined;
    copies.set(node, nodeOf(tree, node.toJS(tree, { maxAliasCount: -1 })));
    return visit.SKIP;
  });
  visit(tree, {
    Node(_, node) {
      node.anchor = undefined;
      return copies.get(node);
    },
  });
}

function put(tree: Document, path: Path, value: unknown): void {
  const [above, key = ''] = [path.slice(0, -1), path.at(-1)];
  const owner: unknown = tree.getIn(above, true);
  const isList = typeof key === 'number';
  if (!isCollection(owner) || isSeq(owner) !== isList) {
    if (value !== undefined) put(tree, above, isList ? [value] : { [key]: value });
  } else if (value === undefined) owner.delete(key);
  else {
    const [old, node] = [owner.get(key, true), nodeOf(tree, value)];
    if (isNode(old))
      Object.assign(node, {
        comment: old.comment,
        commentBefore: old.commentBefore,
        spaceBefore: old.spaceBefore,
      });
    owner.set(key, node);
    if (
      isCollection(node) ||
      (typeof value === 'string' && value.includes('\n')) ||
      JSON.stringify(value).length > ONE_LINE
    )
      owner.flow = false;
  }
}

/** A text that is not YAML comes back as it is. */
export function edited(text: string, edits: readonly Edit[]): string {
  const { tree } = readSource(text);
  if (!tree) return text;
  for (const edit of edits) {
    untie(tree, 'swap' in edit ? edit.path.slice(0, -1) : edit.path);
    if ('swap' in edit) {
      const list: unknown = tree.getIn(edit.path.slice(0, -1), true);
      const from = Number(edit.path.at(-1));
      if (isSeq(list)) [list.items[from], list.items[edit.swap]] = [list.items[edit.swap], list.items[from]];
    } else put(tree, edit.path, edit.value);
  }
  return tree.toString(STYLE);
}
