/** The scenario's menu and question, the kernel's picker, and Share. */
import { Suspense, lazy, useRef, useState, type ReactNode } from 'react';
import { useRaised } from '../../lab/controls/bring-up';
import { spokenKernel } from '../../lab/controls/spoken';
import { useLab, useLabState } from '../../lab/hooks';
import { linkOf } from '../../lab/lab';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { KERNELS } from '../../scenario/settings';
import type { Link } from '../../scenario/link';
import { copy, urlOf } from '../../lab/share/address';
import { Brand } from '../Masthead';

const ShareDialog = lazy(async () => ({
  default: (await import('../../lab/share/ShareDialog')).ShareDialog,
}));

function Share(): ReactNode {
  const lab = useLab();
  const [shared, setShared] = useState<{ link: Link; copied?: boolean }>();
  const share = (): void => {
    lab.transport.pause();
    const link = linkOf(lab);
    setShared({ link });
    void copy(urlOf(link)).then((copied) => setShared((open) => open && { link, copied }));
  };
  return (
    <>
      <button className="share" title="Copy a link, embed a figure or set a challenge" onClick={share}>
        Share
      </button>
      <Suspense>{shared && <ShareDialog {...shared} onClose={() => setShared(undefined)} />}</Suspense>
    </>
  );
}

/** A challenge that does not leave the kernel open only names it. */
function KernelPicker(): ReactNode {
  const { editor } = useLab();
  const box = useRef<HTMLDivElement>(null);
  const scenario = useLabState((state) => state.scenario);
  const locked = useLabState(({ challenge }) => challenge && !challenge.open.includes('kernel'));
  const [refusal, setRefusal] = useState<{ message: string; of: object }>();
  useRaised('kernel', box);
  return (
    <div ref={box} className="kernel" data-setting="kernel">
      <select
        aria-label="Kernel"
        disabled={locked}
        value={scenario.kernel}
        onBlur={() => setRefusal(undefined)}
        onChange={({ target }) => {
          const result = attempt(() => editor.set('kernel', target.value));
          if (result instanceof InputError) setRefusal({ message: result.message, of: scenario });
        }}
      >
        {KERNELS.map((kernel) => (
          <option key={kernel} value={kernel}>
            {spokenKernel(kernel)}
          </option>
        ))}
      </select>
      {refusal?.of === scenario && (
        <p className="refusal" role="alert">
          {refusal.message}
        </p>
      )}
    </div>
  );
}

export function Header({ children }: { readonly children: ReactNode }): ReactNode {
  const title = useLabState((state) => state.scenario.title);
  return (
    <header className="masthead">
      <title>{`${title} · Writeback Lab`}</title>
      <Brand />
      {children}
      <h1>{title}</h1>
      <KernelPicker />
      <Share />
    </header>
  );
}
