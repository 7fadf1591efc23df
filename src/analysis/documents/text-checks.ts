/** What an author should know of a text: terms that the glossary lacks, and markup that will be shown as it stands. */
import { marked, type MarkedToken } from 'marked';
import glossary from '../../../content/glossary.yaml';
import { quote } from '../../scenario/input-error';
import { suggestion } from '../../scenario/names';
import type { Finding, Path } from './finding';
import { kindOfLink, tokensOf } from './prose';

export const glossaryTerms = (): string[] => Object.keys(glossary as object);

function findingOn(token: MarkedToken): Omit<Finding, 'path'> | undefined {
  const asText = (why: string): Omit<Finding, 'path'> => ({
    problem: `${quote(token.raw.trim())} will be shown as it stands: ${why}.`,
    severity: 'warning',
  });
  if (token.type === 'html') return asText('a text cannot have HTML');
  if (token.type === 'image' || token.type === 'table' || token.type === 'blockquote')
    return asText(
      `a text cannot have ${{ image: 'images', table: 'tables', blockquote: 'block quotes' }[token.type]}`,
    );
  if (token.type !== 'link') return undefined;
  const [kind, term] = [kindOfLink(token.href), token.href.slice(1)];
  if (!kind) return asText('a link must start with https://, http://, mailto: or #');
  return kind === 'term' && !glossaryTerms().includes(term)
    ? { problem: `The glossary has no term ${quote(term)}.${suggestion(term, glossaryTerms())}` }
    : undefined;
}

export function checkText(path: Path, text: string): Finding[] {
  const findings: Finding[] = [];
  void marked.walkTokens(tokensOf(text), (token) => {
    const finding = findingOn(token as MarkedToken);
    if (finding) findings.push({ ...finding, path });
  });
  return findings;
}
