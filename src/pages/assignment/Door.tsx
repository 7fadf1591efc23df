/** Asks for the id that an exercise is drawn from. */
import { useId, useState, type ReactNode, type SyntheticEvent } from 'react';
import { sumOfPoints, type Assignment } from '../../analysis/assignments/assignment';
import { readId } from '../../analysis/assignments/ids';
import { recall, remember } from '../../lab/preferences';
import { attempt } from '../../scenario/edit';
import { plural } from '../../scenario/format';
import { InputError } from '../../scenario/input-error';
import { NoExam } from './Frame';
import { pointsText } from './words';

interface Props {
  readonly assignment: Assignment;
  readonly onEnter: (id: string) => void;
  readonly onPractise?: () => void;
}

export function Door({ assignment: { name, parts }, onEnter, onPractise }: Props): ReactNode {
  // A frame in a course page loses its address with every reload.
  const key = `last-id.${name}`;
  const [typed, setTyped] = useState(() => recall(key) ?? '');
  const [refusal, setRefusal] = useState<string>();
  const hint = useId();
  const enter = (event: SyntheticEvent): void => {
    event.preventDefault();
    const id = attempt(() => readId(typed));
    if (id instanceof InputError) {
      setRefusal(id.message);
      return;
    }
    remember(key, id);
    onEnter(id);
  };
  return (
    <div className="leaf door">
      <h2>
        {plural(parts.length, 'part')}, {pointsText(sumOfPoints(parts))}
      </h2>
      <p>Enter your id to get your own exercise. The same id always opens the same one.</p>
      {/* It is no form, since a sandboxed frame may forbid those. */}
      <div className="id-row">
        <label>
          <b>Your student id</b>
          <input
            value={typed}
            autoCapitalize="none"
            autoCorrect="off"
            spellCheck={false}
            aria-describedby={hint}
            aria-invalid={refusal !== undefined}
            onChange={({ target }) => {
              setTyped(target.value);
              setRefusal(undefined);
            }}
            onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && enter(event)}
          />
        </label>
        <button className="filled" onClick={enter}>
          Start
        </button>
      </div>
      <p id={hint} className={refusal === undefined ? 'hint' : 'refusal'} aria-live="polite">
        {refusal ?? 'Write it as your teacher’s list has it. Work under any other id earns no points.'}
      </p>
      {onPractise && (
        <p className="beside">
          <button onClick={onPractise}>Practise first</button> Other variants, with their answers.
        </p>
      )}
      <NoExam />
    </div>
  );
}
