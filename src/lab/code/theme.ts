/** The editor's look. It is no style sheet, so that it follows the editor into a figure's shadow tree. */
import { EditorView } from '@codemirror/view';

const underlined = (colour: string): Record<string, string> => ({
  background: `color-mix(in srgb, ${colour} 15%, transparent)`,
  textDecoration: `underline wavy ${colour}`,
});

const lit = (colour: string): Record<string, string> => ({
  boxShadow: `inset 4px 0 ${colour}`,
  background: `color-mix(in srgb, ${colour} 22%, transparent)`,
});

export const theme = EditorView.theme({
  '&': { border: '1px solid var(--outline)', borderRadius: '8px', background: 'var(--page)' },
  '&.cm-focused': { outline: '2px solid var(--text)', outlineOffset: '-1px' },
  '.cm-scroller': { borderRadius: '8px', font: '13px/22px var(--mono)', letterSpacing: '-0.3px' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 6px 0 calc(7px + 2ch)', textIndent: '-2ch' },
  '.cm-gutters': { border: '0', background: 'none', color: 'var(--muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '0', padding: '0 2px 0 6px' },
  '.cm-placeholder': { textIndent: '0' },
  '.cm-verb': { fontWeight: '600' },
  '.cm-remark, .cm-placeholder, .cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
  '.cm-running': { boxShadow: 'inset 2px 0 var(--text)', background: 'var(--rule)' },
  '.cm-line[data-tone]': { transition: 'background 150ms, box-shadow 150ms' },
  '.cm-running[data-tone=writing]': lit('var(--writing)'),
  '.cm-running[data-tone=waiting]': lit('var(--waiting)'),
  // Words for which a line has no room are left out, so that the text does not move as they come and go.
  '.cm-line[data-took]': { overflow: 'clip' },
  '.cm-line[data-took]::after': {
    float: 'right',
    height: '0',
    paddingLeft: '1ch',
    textIndent: '0',
    color: 'var(--muted)',
    content: "attr(data-took) / ''",
    fontFamily: 'var(--sans)',
  },
  '.cm-line[data-took][data-tone=lost]::after': {
    display: 'block',
    float: 'none',
    height: 'auto',
    margin: '2px 0 4px -2ch',
    padding: '2px 8px',
    borderLeft: '3px solid var(--lost)',
    background: 'color-mix(in srgb, var(--lost) 10%, transparent)',
    color: 'var(--text)',
    lineHeight: '18px',
    letterSpacing: '0',
  },
  '.cm-lintRange-error': underlined('var(--lost)'),
  '.cm-lintRange-warning': underlined('var(--outline)'),
  '.cm-tooltip': {
    maxWidth: 'min(420px, 90vw)',
    border: '1px solid var(--outline)',
    borderRadius: '6px',
    background: 'var(--panel)',
    color: 'var(--text)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { font: '13px var(--mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--rule)',
    color: 'var(--text)',
  },
});
