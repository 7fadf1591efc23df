import { useMemo, type ReactNode } from 'react';
import { readCalls } from '../../../analysis/assignments/kinds/crashing';
import type { ProgramForm } from '../../../analysis/assignments/kinds/program';
import { ASSIGNMENT_LIMITS } from '../../../analysis/assignments/limits';
import { CodeBox } from '../../../lab/code/CodeBox';
import { CRASH_LANGUAGE } from '../../../lab/code/crash-language';
import { checkProgram } from '../../../scenario/crash/program';
import { plural } from '../../../scenario/format';
import { Beside, OnCrashStage } from '../Run';
import type { Answering, View } from './view';

const fits = (text: string): boolean => text.length <= ASSIGNMENT_LIMITS.answerLength;

function Field({ form: { program, mode }, answer = program, onAnswer }: Answering<ProgramForm>): ReactNode {
  const faults = useMemo(() => (fits(answer) ? checkProgram(answer).errors : []), [answer]);
  return (
    <div className="written">
      <p>
        <b>Your program</b>{' '}
        <small>
          on ext4 with <code>{mode}</code>
        </small>
      </p>
      {onAnswer ? (
        <CodeBox
          label="Your program"
          language={CRASH_LANGUAGE}
          text={answer}
          faults={faults}
          onType={(text) => onAnswer(text === program ? undefined : text)}
        />
      ) : (
        <pre>{answer}</pre>
      )}
    </div>
  );
}

function Machine({ form: { program, mode }, answer = program }: Answering<ProgramForm>): ReactNode {
  return (
    <Beside>
      <OnCrashStage link={{ text: fits(answer) ? answer : program, mode, cut: false }} searching />
    </Beside>
  );
}

export const program: View<ProgramForm> = {
  Field,
  Machine,
  read: (answer) => `A program of ${plural(readCalls(answer, Infinity).calls.length, 'call')}.`,
  start: (form) => form.program,
};
