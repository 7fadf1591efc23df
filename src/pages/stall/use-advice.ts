/** Works out the advice for a patient on a few workers, and gives what there is of it so far. */
import { useEffect, useState } from 'react';
import { advise, type Advice, type Progress, type Runner } from '../../analysis/advice/advise';
import type { Patient } from '../../analysis/advice/patient';
import { Clerk } from '../../lab/clerk';
import { poolSize } from '../../lab/pool-size';
import type { Tester } from './advice-worker';
import AdviceWorker from './advice-worker?worker&inline';

export interface Standing {
  readonly progress?: Progress;
  readonly advice?: Advice;
  readonly failure?: string;
}

/** Each order goes to the next clerk that is free. One that is called off is never answered. */
function sharedAmong(clerks: readonly Clerk<Tester>[]): Runner {
  const free = [...clerks];
  const waiting: ((clerk: Clerk<Tester>) => void)[] = [];
  return (order) =>
    new Promise((answer) => {
      const work = (clerk: Clerk<Tester>): void =>
        void clerk
          .ask((tester) => tester.run(order))
          .then((trial) => {
            if (!trial) return;
            answer(trial);
            (waiting.shift() ?? ((idle) => free.push(idle)))(clerk);
          });
      const clerk = free.shift();
      if (clerk) work(clerk);
      else waiting.push(work);
    });
}

/** `patient` must stay the same while the component lasts. */
export function useAdvice(patient: Patient): Standing {
  const [standing, setStanding] = useState<Standing>({});
  useEffect(() => {
    const tell = (news: Standing): void => setStanding((before) => ({ ...before, ...news }));
    const clerks = Array.from(
      { length: poolSize(Infinity) },
      () => new Clerk<Tester>(AdviceWorker, (failure) => tell({ failure })),
    );
    const dismiss = (): void => clerks.forEach((clerk) => clerk.dismiss());
    void advise(patient, sharedAmong(clerks), (progress) => tell({ progress }))
      .then(
        (advice) => tell({ advice }),
        (error: unknown) => tell({ failure: error instanceof Error ? error.message : String(error) }),
      )
      .finally(dismiss);
    return dismiss;
  }, [patient]);
  return standing;
}
