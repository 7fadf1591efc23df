/** The editor of a policy. Its faults stand on their lines, and while the lab runs its text, the rules light up. */
import { useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { compilePolicy } from '../../scenario/policy';
import type { Bytecode } from '../../scenario/policy/bytecode';
import { POLICY_SETTING } from '../../scenario/policy/language';
import { CodeBox, type CodeHandle } from '../code/CodeBox';
import type { Fault, LineMark } from '../code/language';
import { POLICY_LANGUAGE } from '../code/policy-language';
import { useLab, useLabState, useLive } from '../hooks';
import type { LabState, LiveState } from '../state';
import { lightsOf } from './lights';

/** A line that is half typed is not yet a fault. */
const FAULT_MS = 700;

/** The lights are renewed this often, and stay on for this much watching, so that none flashes. */
const [LIGHTS_MS, GLOW_S] = [200, 0.5];

const NONE: readonly Fault[] = [];

interface Props {
  readonly label: string;
  readonly text: string;
  /** Without it the text cannot be changed. */
  readonly onType?: (text: string) => void;
}

function useSettled(text: string): boolean {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), FAULT_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled === text;
}

/** As text, so that React sees no change while the lights stay the same. */
function useLights(text: string, bytecode: Bytecode | undefined): string {
  const select = useCallback(
    ({ frame }: LiveState, { playing }: LabState): string =>
      JSON.stringify(
        bytecode && frame?.run.scenario.policy === text.trimEnd()
          ? lightsOf(bytecode, frame.view, frame.speed * 1e9 * (playing ? GLOW_S : GLOW_S / 5))
          : [],
      ),
    [bytecode, text],
  );
  return useLive(select, LIGHTS_MS);
}

export function PolicyBox({ label, text, onType }: Props): ReactNode {
  const { store } = useLab();
  const code = useRef<CodeHandle>(null);
  const raised = useLabState((state) => state.raised === POLICY_SETTING);
  useEffect(() => {
    if (!raised) return;
    code.current?.focus();
    store.setState({ raised: undefined, touched: undefined, pinned: [] });
  }, [raised, store]);
  const compiled = useMemo(() => compilePolicy(text), [text]);
  const faults = useSettled(text) ? compiled.faults : NONE;
  const lights = useLights(text, compiled.bytecode);
  const marks = useMemo(
    (): readonly LineMark[] =>
      faults.length === 0
        ? (JSON.parse(lights) as LineMark[])
        : faults.map(({ line, problem }) => ({ line, running: false, tone: 'lost', took: problem })),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the editor drops its marks at every change of the text
    [faults, lights, text],
  );
  return (
    <div className="policy-box">
      <CodeBox
        ref={code}
        label={label}
        language={POLICY_LANGUAGE}
        text={text}
        readOnly={!onType}
        onType={(typed) => onType?.(typed)}
        faults={faults}
        marks={marks}
      />
      <div className="unseen" role="status" aria-label="Faults">
        {faults.map(({ line, problem }) => `Line ${line}: ${problem}`).join(' ')}
      </div>
    </div>
  );
}
