/** A lesson's Markdown as elements. Formulas become numbers, and glossary terms light up the stage. */
import type { MarkedToken, Token, Tokens } from 'marked';
import { createContext, useContext, useEffect, useMemo, useState, type ReactNode } from 'react';
import { kindOfLink, tokensOf } from '../../analysis/documents/prose';
import { evaluate, type Runs } from '../../analysis/formula';
import { formatQuantity } from '../../analysis/metric-format';
import { GlyphIcon } from '../../lab/caption/GlyphIcon';
import { LabContext } from '../../lab/hooks';
import { attempt } from '../../scenario/edit';
import { InputError } from '../../scenario/input-error';
import { GLOSSARY } from './catalogue';
import { PLACEHOLDER } from '../../analysis/documents/machine';

/** Undefined until the step's runs have been computed. */
export const RunsContext = createContext<Runs | undefined>(undefined);

function Term({ id, children }: { readonly id: string; readonly children: ReactNode }): ReactNode {
  const store = useContext(LabContext)?.store;
  const [open, setOpen] = useState(false);
  const [near, setNear] = useState(false);
  const { means, glyph, spot } = GLOSSARY.get(id) ?? {};
  useEffect(() => {
    if (!near) return;
    store?.setState({ spot });
    return () => store?.setState({ spot: undefined });
  }, [near, spot, store]);
  if (!means) return children;
  return (
    <>
      <button
        className="term"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        onPointerEnter={() => setNear(true)}
        onPointerLeave={() => setNear(false)}
        onFocus={() => setNear(true)}
        onBlur={() => setNear(false)}
      >
        {glyph && <GlyphIcon glyph={glyph} />}
        {children}
      </button>
      {open && (
        <span className="meaning" role="note">
          {means}
        </span>
      )}
    </>
  );
}

const all = (tokens: readonly Token[] = []): ReactNode =>
  tokens.map((token, key) => <Piece key={key} token={token as MarkedToken} />);

function Link({ token: { href, raw, tokens } }: { readonly token: Tokens.Link }): ReactNode {
  switch (kindOfLink(href)) {
    case 'term':
      return <Term id={href.slice(1)}>{all(tokens)}</Term>;
    case 'page':
      return <a href={href}>{all(tokens)}</a>;
    case 'web':
      return (
        <a href={href} target="_blank" rel="noreferrer">
          {all(tokens)}
        </a>
      );
    case undefined:
      return raw;
  }
}

/** Whatever is not listed here, HTML above all, stays text. */
function Piece({ token }: { readonly token: MarkedToken }): ReactNode {
  switch (token.type) {
    case 'space':
      return null;
    case 'heading':
      return <h2>{all(token.tokens)}</h2>;
    case 'paragraph':
      return <p>{all(token.tokens)}</p>;
    case 'strong':
      return <b>{all(token.tokens)}</b>;
    case 'em':
      return <em>{all(token.tokens)}</em>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? all(token.tokens) : token.text;
    case 'list': {
      const List = token.ordered ? 'ol' : 'ul';
      return (
        <List>
          {token.items.map((item, key) => (
            <li key={key}>{all(item.tokens)}</li>
          ))}
        </List>
      );
    }
    case 'link':
      return <Link token={token} />;
    default:
      return token.raw;
  }
}

export function Prose({ text, inline }: { readonly text: string; readonly inline?: boolean }): ReactNode {
  const runs = useContext(RunsContext);
  const filled = text.replace(PLACEHOLDER, (braced, formula: string) => {
    const quantity = runs && attempt(() => evaluate(formula, runs));
    if (quantity instanceof InputError) return braced;
    const pending = !quantity || (Number.isNaN(quantity.value) && !runs('start')?.series);
    return pending ? '…' : formatQuantity(quantity).replace(' ', '\u00a0');
  });
  // A step is rendered again at every move of a slider.
  const pieces = useMemo(() => all(tokensOf(filled, inline)), [filled, inline]);
  return inline ? pieces : <div className="prose">{pieces}</div>;
}
