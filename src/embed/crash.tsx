/** A crash program as a figure. It has the code editor and the judge, so it is a script of its own: embed-crash.js. */
import { createRoot, type Root } from 'react-dom/client';
import { Bench } from '../pages/crash/bench';
import css from '../pages/crash/crash.css?inline';
import { CrashFigure } from '../pages/crash/CrashFigure';
import { readCrashLink, writeCrashLink, type CrashLink } from '../pages/crash/link';
import { Fallback } from '../pages/Fallback';
import { displayFrom, type Display } from '../scenario/display';
import { attempt } from '../scenario/edit';
import { InputError } from '../scenario/input-error';

export { isStaged } from '../pages/crash/state';

type Wanted = CrashLink & Pick<Display, 'theme' | 'autoplay'>;

const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** What the element's attributes ask for, or else what is wrong with them. The others go on top of `link`. */
export function wantedBy(element: Element): Wanted | string {
  const query = new URLSearchParams(/#[^?]*\?(.*)$/s.exec(element.getAttribute('link') ?? '')?.[1]);
  for (const name of ['program', 'mode', 't', 'theme', 'autoplay']) {
    // A program in an attribute is indented as the HTML around it is.
    const value = element
      .getAttribute(name)
      ?.replace(/^[ \t]+/gm, '')
      .trim();
    if (value !== undefined) query.set(name, value || (name === 'autoplay' ? '1' : ''));
  }
  const { problem, ...link } = readCrashLink(query);
  const display = attempt(() => displayFrom([...query].map(([name, value]) => ({ name, value }))));
  if (display instanceof InputError) return display.message;
  return problem ?? { ...link, theme: display?.theme, autoplay: display?.autoplay };
}

export class CrashGuest {
  readonly bench: Bench;
  private readonly root: Root;

  constructor(
    shadow: ShadowRoot,
    private wanted: Wanted,
  ) {
    if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets.push(sheet);
    this.bench = new Bench(wanted, wanted.autoplay ?? false);
    this.root = createRoot(shadow);
  }

  get fragment(): string {
    return writeCrashLink(this.bench.link);
  }

  /** Whether a part of the verdict, or the outcome of a cut, is still to come. */
  get isPending(): boolean {
    const { kindness, cut, aftermath, notice } = this.bench.store.getState();
    return !notice && (kindness === undefined || (cut && !aftermath));
  }

  /** What the reader has typed stays, unless the attributes now ask for something else. */
  show(wanted: Wanted, base: string): void {
    if (writeCrashLink(wanted) !== writeCrashLink(this.wanted))
      this.bench.open(wanted, wanted.autoplay ?? false);
    this.wanted = wanted;
    this.root.render(
      <Fallback>
        <CrashFigure bench={this.bench} base={base} theme={wanted.theme} />
      </Fallback>,
    );
  }

  dispose(): void {
    this.root.unmount();
    this.bench.dispose();
  }
}
