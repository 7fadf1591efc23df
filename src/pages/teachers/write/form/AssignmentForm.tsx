/** The forms of an assignment and of one part. */
import type { ReactNode } from 'react';
import { KINDS, type KindName } from '../../../../analysis/assignments/kinds';
import { ASSIGNMENT_LIMITS } from '../../../../analysis/assignments/limits';
import { MODES } from '../../../../analysis/crash/modes';
import type { Path } from '../../../../analysis/documents/finding';
import { NEW_CHOICE, NEW_GOAL } from '../../../../analysis/documents/starts';
import { HEATS } from '../../../../analysis/race/heats';
import { POLICY_LANGUAGE } from '../../../../lab/code/policy-language';
import { formatCount, plural } from '../../../../scenario/format';
import { textAt, useForm } from './context';
import { Draws } from './draws';
import { asNumber, InCode, Line, List, OnlyInCode, Pick, Program, Section, Words } from './fields';
import { Condition, Goal, Moment, Result } from './formulas';
import { Limits } from './Limits';
import { MachineSection, SettingNames, Settings } from './machine';

export function AssignmentForm(): ReactNode {
  const { drawn } = useForm();
  const { parts, draws, events } = ASSIGNMENT_LIMITS;
  return (
    <>
      <Line label="Title" path={['title']} />
      <Words label="Opening words" path={['text']} optional />
      <MachineSection path={[]} />
      <Section
        title="What differs between students"
        gist={plural(Object.keys(drawn).length, 'value')}
        path={[]}
        keys={['draw']}
      >
        <Draws />
      </Section>
      <Section title="More" path={[]} keys={['name', 'practice']}>
        <Line
          label="Name"
          path={['name']}
          hint="It seeds the draws, so a new name gives everyone a new exercise."
        />
        <Pick
          label="Practice"
          path={['practice']}
          choices={[
            [true, 'Students may try other variants, with answers'],
            [false, 'None'],
          ]}
        />
      </Section>
      <Limits>{`${parts} parts, ${draws} drawn values and ${formatCount(events)} events in a run`}</Limits>
    </>
  );
}

type At = (...keys: Path) => Path;

interface KindForm {
  readonly keys: readonly string[];
  /** It runs a crash program or the race's workloads, and not the assignment's machine. */
  readonly ownMachine?: boolean;
  readonly fields: (at: At) => ReactNode;
}

const glimpse = (at: At): ReactNode => (
  <Moment label="Students may watch the run up to" path={at('watch')} usual="Not at all" optional />
);

const crashing = (at: At): ReactNode => (
  <>
    <Program
      label="Program"
      path={at('program')}
      hint="To vary it, write $name, and add that value under Assignment, “What differs between students”."
    />
    <Pick
      label="Mount options"
      path={at('mode')}
      choices={MODES.map(({ name, description }) => [name, `${name}: ${description}`])}
    />
  </>
);

/** A kind that is not here is written in the code. */
const KIND_FORMS: Partial<Record<KindName, KindForm>> = {
  number: {
    keys: ['answer', 'unit', 'tolerance', 'watch'],
    fields: (at) => (
      <>
        <Result label="The right answer is" path={at('answer')} unitPath={at('unit')} />
        <div className="side-by-side">
          <Line label="Unit" path={at('unit')} optional />
          <Line label="Tolerance" path={at('tolerance')} usual="5%" optional />
        </div>
        {glimpse(at)}
      </>
    ),
  },
  choice: {
    keys: ['choices', 'watch'],
    fields: (at) => (
      <>
        <List path={at('choices')} noun="Choice" fresh={NEW_CHOICE}>
          {(choice, name) => (
            <>
              <Line label={name} path={[...choice, 'answer']} />
              <Condition label="It is right if" path={[...choice, 'if']} fixed />
              <Words label="Reply to whoever chose it" path={[...choice, 'why']} optional />
            </>
          )}
        </List>
        {glimpse(at)}
      </>
    ),
  },
  cut: {
    keys: ['program', 'mode', 'file', 'at', 'busy'],
    ownMachine: true,
    fields: (at) => (
      <>
        {crashing(at)}
        <div className="side-by-side">
          <Line label="Ask about the file" path={at('file')} />
          <Line label="After a cut at" path={at('at')} />
        </div>
      </>
    ),
  },
  goal: {
    keys: ['goals', 'open', 'solution'],
    fields: (at) => (
      <>
        <List path={at('goals')} noun="Goal" fresh={NEW_GOAL}>
          {(goal, name) => <Goal label={name} path={goal} />}
        </List>
        <SettingNames label="Settings that students may change" path={at('open')} />
        <Settings
          label="Your solution"
          path={at('solution')}
          hint="It must work for every variant. A value may be a formula in braces."
          offeredAt={at('open')}
        />
      </>
    ),
  },
  program: {
    keys: ['program', 'mode', 'edits', 'syncs', 'solution'],
    ownMachine: true,
    fields: (at) => (
      <>
        {crashing(at)}
        <div className="side-by-side">
          <Pick
            label="Students may"
            path={at('edits')}
            choices={[
              ['syncs', 'Only add syncs'],
              ['any', 'Rewrite it'],
            ]}
          />
          <Line label="Most syncs" path={at('syncs')} read={asNumber} usual="Any number" optional />
        </div>
        <Program
          label="Your solution"
          path={at('solution')}
          hint="If it is empty, the fewest fsyncs are searched for."
          optional
        />
      </>
    ),
  },
  policy: {
    keys: ['workloads', 'start', 'goals', 'lines', 'solution'],
    ownMachine: true,
    fields: (at) => (
      <>
        <List path={at('workloads')} noun="Workload" fresh="burst">
          {(workload, name) => (
            <Pick label={name} path={workload} choices={HEATS.map((heat) => [heat.name, heat.title])} />
          )}
        </List>
        <Program label="Students start from" path={at('start')} language={POLICY_LANGUAGE} optional />
        <List path={at('goals')} noun="Goal" fresh={NEW_GOAL}>
          {(goal, name) => <Goal label={name} path={goal} />}
        </List>
        <p className="hint">
          A result is that of the first workload. For another, type a formula such as{' '}
          <code>scatter:wear</code>.
        </p>
        <Line label="Most lines" path={at('lines')} read={asNumber} usual="Any number" optional />
        <Program label="Your solution" path={at('solution')} language={POLICY_LANGUAGE} />
      </>
    ),
  },
};

export function PartForm({ path }: { readonly path: Path }): ReactNode {
  const at: At = (...keys) => [...path, ...keys];
  const named = textAt(useForm().data, at('kind'));
  const kind = (Object.keys(KINDS) as KindName[]).find((name) => name === named);
  const form = kind && KIND_FORMS[kind];
  return (
    <>
      <div className="side-by-side uneven">
        <Line label="Title" path={at('title')} />
        <Line label="Points" path={at('points')} read={asNumber} usual="1" optional />
      </div>
      <Words label="Question" path={at('text')} />
      {form && !form.ownMachine && <MachineSection path={path} />}
      <Section
        title="Answer"
        gist={kind && KINDS[kind].label.toLowerCase()}
        path={path}
        keys={form?.keys ?? []}
        open
      >
        {form ? form.fields(at) : <InCode path={path}>Edit it in the code</InCode>}
      </Section>
      <Section title="More" path={path} keys={['explain', 'id']}>
        <Words
          label="Explanation"
          path={at('explain')}
          hint="It is shown with the answer, in practice."
          optional
        />
        <Line
          label="The part’s id"
          path={at('id')}
          hint="Hand-ins name it, so keep it once the assignment is set."
        />
      </Section>
      <OnlyInCode path={path} keys={['runs', 'busy', 'changes', 'rival']} />
    </>
  );
}
