/** What stands around an assignment, and in its place when it cannot be shown. */
import type { ReactNode } from 'react';
import { Article, Brand, ThemeButton } from '../Masthead';
import './assignment.css';
import type { Opening, Sitting } from './sitting';

interface Props {
  readonly title: string;
  /** Whose exercise it is, and the ways to another. */
  readonly aside?: ReactNode;
  readonly children: ReactNode;
}

export function Frame({ title, aside, children }: Props): ReactNode {
  return (
    <div className="assignment">
      <header className="masthead">
        <title>{`${title} · Writeback Lab`}</title>
        <Brand />
        <h1>{title}</h1>
        <div className="whose">{aside}</div>
        <ThemeButton />
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Unopened({
  what,
  children,
}: {
  readonly what: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <Article title={`This ${what} cannot be opened`}>
      <p className="refusal" role="alert">
        {children}
      </p>
    </Article>
  );
}

export function OnceOpen({
  opening: { sitting, refusal, failure },
  children,
}: {
  readonly opening: Opening;
  readonly children: (sitting: Sitting) => ReactNode;
}): ReactNode {
  return (
    <>
      {failure !== undefined && (
        <div className="notice" role="alert">
          <p>
            <b>The engine has stopped.</b> Reload the page to go on. ({failure})
          </p>
        </div>
      )}
      {refusal !== undefined && (
        <div className="notice" role="alert">
          <p>
            <b>This variant cannot be made.</b> The fault is in the assignment, so its author should be told:{' '}
            {refusal}
          </p>
        </div>
      )}
      {sitting
        ? children(sitting)
        : (refusal ?? failure) === undefined && (
            <p className="awaited" role="status">
              Working out the exercise…
            </p>
          )}
    </>
  );
}

export function NoExam(): ReactNode {
  return (
    <p className="small-print">
      <b>This is no secure exam.</b> Each id has an exercise of its own, which deters copying, but anyone can
      run the simulator to find the answers. Nothing is sent anywhere: your work stays in this browser until
      you hand in its link.
    </p>
  );
}
