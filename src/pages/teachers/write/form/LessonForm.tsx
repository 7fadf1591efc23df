/** The forms of a lesson and of one step, in the order in which a student meets things. */
import type { ReactNode } from 'react';
import { valueAt } from '../../../../analysis/documents/edit';
import type { Path } from '../../../../analysis/documents/finding';
import {
  NEW_CHOICE,
  NEW_CLAIM,
  NEW_GOAL,
  NEW_PREDICTION,
  NEW_TASK,
} from '../../../../analysis/documents/starts';
import { LESSON_LIMITS } from '../../../../analysis/lessons/lesson';
import { plural } from '../../../../scenario/format';
import { listAt, textAt, useForm } from './context';
import { asNumber, Line, List, OnlyInCode, Optional, Pick, Section, Words } from './fields';
import { Condition, Goal, Moment } from './formulas';
import { Limits } from './Limits';
import { Machine, MachineSection, SettingNames, Settings } from './machine';

const PANELS = [
  [undefined, 'None'],
  ['lanes', 'Who does what, in lanes'],
  ['diagnosis', 'The diagnosis'],
  ['survivors', 'What a power cut leaves'],
  ['controller', 'The throttle’s controller'],
  ['trace', 'The kernel’s trace'],
  ['locks', 'The table of locks'],
  ['profile', 'The CPU profile'],
] as const;

export function LessonForm(): ReactNode {
  return (
    <>
      <Line label="Title" path={['title']} />
      <Line label="The question that it answers" path={['question']} />
      <Machine
        label="Machine"
        path={['machine']}
        hint="Every step starts from it, and can change its settings."
      />
      <Line label="A note under the machine" path={['label']} optional />
      <Limits>{`${LESSON_LIMITS.steps} steps and ${LESSON_LIMITS.runs} runs`}</Limits>
    </>
  );
}

export function StepForm({ path }: { readonly path: Path }): ReactNode {
  const { data, vocabulary } = useForm();
  const at = (...keys: Path): Path => [...path, ...keys];
  const counted = (noun: string, ...keys: Path): string => {
    const { length } = listAt(data, at(...keys));
    return length > 0 ? plural(length, noun) : 'none';
  };
  const end = textAt(data, at('watch', 'to'));
  return (
    <>
      <Line label="Title" path={at('title')} />
      <Words label="Opening words" path={at('text')} />
      <MachineSection path={path} />
      <Section
        title="Predict"
        gist={counted('choice', 'predict', 'choices')}
        path={path}
        keys={['predict']}
        moment="before"
      >
        <Optional path={at('predict')} noun="prediction" fresh={NEW_PREDICTION}>
          <Words label="Question" path={at('predict', 'question')} />
          <List path={at('predict', 'choices')} noun="Choice" fresh={NEW_CHOICE}>
            {(choice, name) => (
              <>
                <Line label={name} path={[...choice, 'answer']} />
                <Condition label="It is right if" path={[...choice, 'if']} />
                <Words label="Reply to whoever chose it" path={[...choice, 'why']} />
              </>
            )}
          </List>
        </Optional>
      </Section>
      <Section
        title="Watch"
        gist={end ? `to ${vocabulary.moments.find(({ name }) => name === end)?.now ?? end}` : 'nothing'}
        path={path}
        keys={['watch']}
      >
        <Optional path={at('watch')} noun="stretch to watch" fresh={{ to: 'elapsed_s' }}>
          <Moment label="Play from" path={at('watch', 'from')} usual="0" optional />
          <Moment label="Stop at" path={at('watch', 'to')} usual="10s" />
          <Line
            label="Seconds that it takes to watch"
            path={at('watch', 'seconds')}
            read={asNumber}
            usual="8"
            optional
          />
        </Optional>
      </Section>
      <Section
        title="Explain"
        gist={
          listAt(data, at('claims')).length > 0
            ? counted('claim', 'claims')
            : valueAt(data, at('explain'))
              ? 'no claims'
              : 'nothing'
        }
        path={path}
        keys={['explain', 'claims']}
        moment="after"
      >
        <Words label="Explanation" path={at('explain')} optional />
        <p className="hint">
          If the words say something without a figure, add it as a claim. The checks hold it to the engine.
        </p>
        <List path={at('claims')} noun="Claim" fresh={NEW_CLAIM}>
          {(claim, name) => <Condition label={name} path={claim} />}
        </List>
      </Section>
      <Section
        title="Try it"
        gist={
          valueAt(data, at('task'))
            ? `a task with ${counted('goal', 'task', 'goals')}`
            : counted('control', 'controls')
        }
        path={path}
        keys={['controls', 'invite', 'task']}
        moment="after"
      >
        <SettingNames label="Controls that students get" path={at('controls')} />
        <Optional path={at('task')} noun="task" fresh={NEW_TASK}>
          <Words label="Task" path={at('task', 'text')} />
          <List path={at('task', 'goals')} noun="Goal" fresh={NEW_GOAL}>
            {(goal, name) => <Goal label={name} path={goal} />}
          </List>
          <Settings
            label="Your solution"
            path={at('task', 'solution')}
            hint="“Show me” applies it, and the checks try it."
            offeredAt={at('controls')}
          />
          <Words label="Hint" path={at('task', 'hint')} />
          <Words label="Words after success" path={at('task', 'after')} optional />
        </Optional>
      </Section>
      <Section title="More" path={path} keys={['id', 'label', 'panel', 'follow']}>
        <Words
          label="Words that name a control"
          path={at('invite')}
          hint="Slides and handouts leave them out."
          optional
        />
        <Pick label="A panel under the chart" path={at('panel')} choices={PANELS} />
        <Pick
          label="The caption follows"
          path={at('follow')}
          choices={[
            [undefined, 'The busiest program'],
            ...vocabulary.tasks.map((name) => [name, name] as const),
          ]}
        />
        <Line label="A note under the machine" path={at('label')} optional />
        <Line label="The step’s id" path={at('id')} hint="Links and students’ progress name it." />
      </Section>
      <OnlyInCode path={path} keys={['runs', 'marks', 'projector_chart', 'click_to_write', 'formerly']} />
    </>
  );
}
