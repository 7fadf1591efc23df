/** Tells a table's headings from its students. A row in doubt is a student, since a row too many does no harm. */

/** The words that forms, learning platforms and teachers make headings of. */
const WORDS = new Set(
  `name names surname first last full given family user username login student students pupil participant learner
  candidate who id netid uid sid userid studentid matric identifier identifiant identificador number email e mail address timestamp time date submitted group team section class
  link links url answer response submission solution work hand in handin online text your comment comments note notes
  nom prénom étudiant élève lien réponse horodateur vorname nachname matrikelnummer teilnehmer abgabe antwort
  zeitstempel nombre apellidos alumno estudiante enlace respuesta nome cognome aluno studente risposta resposta
  naam namn navn nimi imię nazwisko имя фамилия студент ссылка ответ 姓名 学号 链接 氏名 名前 リンク 이름 링크`.split(
    /\s+/,
  ),
);

type Row = readonly string[];

const filled = (row: Row): number => row.filter((cell) => cell !== '').length;

export function isHeading(cell: string): boolean {
  const words = cell
    .normalize()
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  return words?.every((word) => WORDS.has(word)) ?? false;
}

/** Whether it has a time, a number or a mail address of the same form, in the same column, as a student's row. */
function resembles(row: Row, student: Row): boolean {
  const form = (cell = ''): string => (/^[^\s@]+@\S+$/.test(cell) ? '@' : cell.replace(/\d+/g, '0'));
  return row.some((cell, at) => /[0@]/.test(form(cell)) && form(cell) === form(student[at]));
}

/**
 * Of the rows above the first link, the place of the headings (or -1) and the titles above them.
 * `student` is the row with that link, and `wanted` a heading that the teacher has named.
 */
export function findHeadings(
  above: readonly Row[],
  student: Row,
  linkColumn: number,
  wanted?: string,
): { head: number; titles: Set<Row> } {
  let widest = 0;
  const scores = above.map((row) => {
    const widerThanAllAbove = filled(row) > widest;
    widest = Math.max(widest, filled(row));
    const score = row.filter(isHeading).length;
    if (row.some((cell) => cell.toLowerCase() === wanted)) return row.length + score;
    if (score > 1) return resembles(row, student) && score <= row.length / 2 ? 0 : score;
    // One word is weak evidence: a student may answer "link".
    const word = row[linkColumn] ?? '';
    const isAnswer = isHeading(word) && /^\p{Ll}/u.test(word) && row.some((cell) => /^\p{Lu}/u.test(cell));
    return widerThanAllAbove && word !== '' && !isAnswer && !resembles(row, student) ? score : 0;
  });
  const head = scores.indexOf(scores.reduce((best, score) => Math.max(best, score), 1));
  return {
    head,
    titles: new Set(above.slice(0, Math.max(head, 0)).filter((row) => !resembles(row, student))),
  };
}
