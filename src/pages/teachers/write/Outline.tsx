/** The row of steps or parts, and what can be done to the chosen one. */
import type { ReactNode } from 'react';
import { KINDS, type KindName } from '../../../analysis/assignments/kinds';
import { ASSIGNMENT_LIMITS } from '../../../analysis/assignments/limits';
import { isRecord, valueAt } from '../../../analysis/documents/edit';
import { isError } from '../../../analysis/documents/finding';
import { ITEM_OF, LIST_OF } from '../../../analysis/documents/kind';
import { NEW_PARTS, freeName, newStep } from '../../../analysis/documents/starts';
import { LESSON_LIMITS } from '../../../analysis/lessons/lesson';
import { Choices, Menu } from '../../../lab/widgets/Menu';
import { listAt, textAt, useForm } from './form/context';

const MOST = { lesson: LESSON_LIMITS.steps, assignment: ASSIGNMENT_LIMITS.parts };

interface Props {
  readonly index?: number;
  readonly onChoose: (index?: number) => void;
}

function useItems(onChoose: Props['onChoose']): {
  items: readonly unknown[];
  add?: (stem: string, make: (id: string) => object) => void;
} {
  const { kind, data, change } = useForm();
  const items = listAt(data, [LIST_OF[kind]]);
  const add = (stem: string, make: (id: string) => object): void => {
    const id = freeName(
      stem,
      items.map((item) => valueAt(item, ['id'])),
    );
    change([{ path: [LIST_OF[kind], items.length], value: make(id) }]);
    onChoose(items.length);
  };
  return { items, add: data !== undefined && items.length < MOST[kind] ? add : undefined };
}

export function Outline({ index, onChoose }: Props): ReactNode {
  const { kind, findings } = useForm();
  const { items, add } = useItems(onChoose);
  const faulty = new Set(
    findings.filter(isError).map(({ path: [list, at] }) => (list === LIST_OF[kind] ? at : undefined)),
  );
  const button = (at: number | undefined, says: string, label: string): ReactNode => (
    <button
      key={at}
      title={label}
      aria-label={label + (faulty.has(at) ? ', has a problem' : '')}
      aria-current={at === index}
      data-faulty={faulty.has(at)}
      onClick={() => onChoose(at)}
    >
      {says}
    </button>
  );
  return (
    <nav className="outline" aria-label={`The ${LIST_OF[kind]}`}>
      {button(undefined, kind === 'lesson' ? 'Lesson' : 'Assignment', `The whole ${kind}`)}
      {items
        .slice(0, 2 * MOST[kind])
        .map((item, at) =>
          button(
            at,
            String(at + 1),
            `${kind === 'lesson' ? 'Step' : 'Part'} ${at + 1}: ${textAt(item, ['title'])}`,
          ),
        )}
      {add && kind === 'lesson' && (
        <button onClick={() => add('step', (id) => newStep(id, items.at(-1)))}>Add a step</button>
      )}
      {add && kind === 'assignment' && (
        <Menu label="Kinds of part" says="Add a part">
          <Choices<KindName | ''>
            label="It asks for"
            value=""
            choices={(Object.keys(NEW_PARTS) as KindName[]).map((name) => [name, KINDS[name].label])}
            onChange={(name) => name && add(name, (id) => ({ id, kind: name, ...NEW_PARTS[name] }))}
          />
        </Menu>
      )}
    </nav>
  );
}

export function ItemActions({ index, onChoose }: Required<Props>): ReactNode {
  const { kind, change } = useForm();
  const { items, add } = useItems(onChoose);
  const [path, item] = [[LIST_OF[kind], index], items[index]];
  const move = (swap: number): void => {
    change([{ path, swap }]);
    onChoose(swap);
  };
  const remove = (): void => {
    change([{ path }]);
    onChoose(Math.max(index - 1, 0));
  };
  return (
    <div className="buttons item-actions" role="group" aria-label={`This ${ITEM_OF[kind]}`}>
      <button disabled={index === 0} onClick={() => move(index - 1)}>
        Move earlier
      </button>
      <button disabled={index === items.length - 1} onClick={() => move(index + 1)}>
        Move later
      </button>
      <button
        disabled={!add}
        onClick={() => isRecord(item) && add?.(textAt(item, ['id']).slice(0, 36), (id) => ({ ...item, id }))}
      >
        Duplicate
      </button>
      <button disabled={items.length === 1} onClick={remove}>
        Remove {ITEM_OF[kind]}
      </button>
    </div>
  );
}
