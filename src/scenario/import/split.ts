/** Parts the sections of a fio job file from the settings and commands that share a paste with them. */
import { isFio } from './fio-jobs';
import { afterHash } from './conventions';
import { afterPrompt, isComment, sectionOf, type Line } from './lines';

const FIO_OPTION = /^(?:rw|readwrite|bs|blocksize|size|ioengine|numjobs|filename) ?=/;
/** Sections of tuned's profiles and systemd's units. */
const OTHER_SECTION = /^(?:main|variables|vm|sysctl|sysfs|cpu|disk|bootloader|Unit|Service|Install)$/;
const OTHER_KEY = /^(?:type ?=|[A-Z]\w*=|\w+[./][\w./-]+ ?=)/;

/** An option or a key, or one that has lost its `=`, which the job file's reader should get to see. */
const KEYED = /^(?:\w+ ?(?:[=;#]|$)|include |\[|\w+[./][\w./-]+ ?=|(?!dirty)\w+:? \d\w*$)/;

export function splitPaste(lines: readonly Line[]): { jobFile: Line[]; others: Line[] } {
  const sections: { name: string; lines: Line[] }[] = [];
  let open: Line[] | undefined;
  for (const line of lines) {
    const { text } = line;
    const name = sectionOf(text);
    if (name !== undefined) sections.push({ name, lines: (open = [line]) });
    else if (afterPrompt(text) !== undefined || /^(?:```|EOF$)/.test(text)) open = undefined;
    else if (isComment(text) ? afterHash(text) === undefined : KEYED.test(text)) open?.push(line);
  }
  const inJobs = new Set<Line>();
  for (const { name, lines: own } of sections) {
    const [header, ...rest] = own.filter(({ text }) => !isComment(text));
    const foreign = OTHER_SECTION.test(name) || OTHER_KEY.test(rest[0]?.text ?? '');
    if (header && (!foreign || rest.some(({ text }) => FIO_OPTION.test(text))))
      for (const line of own) if (line === header || !/^\w+[./]/.test(line.text)) inJobs.add(line);
  }
  const jobFile = [...inJobs];
  const sure = jobFile.some(({ text }) => FIO_OPTION.test(text)) && isFio(jobFile);
  return sure
    ? { jobFile, others: lines.filter((line) => !inJobs.has(line)) }
    : { jobFile: [], others: [...lines] };
}
