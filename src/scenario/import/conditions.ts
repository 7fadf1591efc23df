/** Finds the lines that count only if a condition holds, a function is called or a filter matches. */
import { afterPrompt, isComment, sectionOf, withoutComment, type Line } from './lines';

const FUNCTION = String.raw`^(?:function|def|define) |^[\w-]+ ?\(\)`;
/** It governs its own line, and what is indented under it. */
const CONDITION = new RegExp(
  String.raw`(?:^|[ (%{;"'-])(?:if|unless|elif|elsif|else)(?:[ :(]|$)|^(?:case|while|until) |${FUNCTION}|mkIf|optionalAttrs|==|\|\| (?!true|:|exit)|(?:\]|\btest .*|grep -q.*) &&`,
);
/** It governs the whole record or section that it stands in. */
const FILTER =
  /^(?:- )?(?:when|only_?if|not_if|unless|\w+_regex|devices)(?: ?[:=]|(?<=_if) )|^enabled ?= ?(?:false|0)|^count ?=.*\?/i;
/** Blocks that a word closes, and that need no indenting. */
const OPENS = new RegExp(String.raw`^(?:\{[%{]-? ?|<%-? ?)?(?:if|case|unless) |${FUNCTION}`);
const CLOSES = /(?:^|; )(?:fi|esac)\b|^(?:\{[%{]-? ?|<%-? ?)end(?:if)?\b/;

/** For each such line's number, the number of the line that governs it. */
export function conditionsOf(all: readonly Line[]): Map<number, number> {
  const lines = all
    .filter(({ text }) => !isComment(text))
    .map((line) => ({ ...line, text: withoutComment(afterPrompt(line.text) ?? line.text) }));
  /** By a line's number; 0 stands for the whole text. */
  const governors = new Map<number, number>();
  const parents = new Map<number, number>();
  const ends = new Map<number, number>();
  const above: Line[] = [];
  const open: Line[] = [];
  for (const line of lines) {
    const { text, number } = line;
    const indent = sectionOf(text) === undefined ? line.indent : -1;
    while ((above.at(-1)?.indent ?? -Infinity) >= indent) above.pop();
    const parent = above.at(-1)?.number ?? 0;
    parents.set(number, parent);
    above.push({ ...line, indent });
    if (/^(?:Exec)?Condition\w*=/.test(text)) governors.set(0, number);
    else if (FILTER.test(text)) governors.set(/^- when/.test(text) ? number : parent, number);
    else if (CONDITION.test(text.replace(/^- name:.*|^(?:description|summary) ?=.*/i, '')))
      governors.set(number, number);
    if (OPENS.test(text)) open.push(line);
    const braced = /^\}|; \}$/.test(text) && /\{(?!%|\{)|\(\)$/.test(open.at(-1)?.text ?? '');
    if (braced || CLOSES.test(text)) ends.set(open.pop()?.number ?? 0, number);
  }
  const conditions = new Map<number, number>();
  const variables = new Map<string, number>();
  let block = { from: 0, to: 0 };
  for (const { text, number } of lines) {
    if (number > block.to) block = { from: number, to: ends.get(number) ?? 0 };
    const parent = parents.get(number) ?? 0;
    const condition =
      governors.get(number) ??
      conditions.get(parent) ??
      (number <= block.to ? block.from : governors.get(0)) ??
      text
        .match(/(?<=\$\{?)\w+/g)
        ?.map((name) => variables.get(name))
        .find(Boolean);
    if (condition === undefined) continue;
    conditions.set(number, condition);
    for (const name of text.match(/\b\w+(?==)/g) ?? []) variables.set(name, condition);
  }
  return conditions;
}
