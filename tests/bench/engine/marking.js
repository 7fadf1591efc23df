/** How long one thread takes to mark a class, from the bytes of Moodle's zip to the gradebook. */
import { moodleText, zipOf } from '../../platforms.js';
import { atMost, report, timeMs } from './measure.js';

const STUDENTS = 300;

export async function bench({ Engine, shippedAssignments, keyFor, marking }) {
  console.log(
    `\nMarking: CPU time for ${STUDENTS} students, who each answer every part of their own exercise.\n`,
  );
  const engine = await Engine.create();
  for (const assignment of shippedAssignments()) {
    const files = Array.from({ length: STUDENTS }, (_, at) =>
      moodleText(`Student ${at}`, at, `https://example.org/${keyFor(engine, assignment, `s${at}`).solution}`),
    );
    const upload = marking.uploadOf('class.zip', new Blob([zipOf(Object.assign({}, ...files))]));
    let summary;
    const ms = await timeMs(async () => {
      const homework = marking.ofAssignment(assignment);
      const { folder } = await marking.readUploads([upload]);
      const group = marking.classOf(folder, undefined, marking.formOf(homework));
      const { scheme, mark } = marking.markerFor(engine, homework);
      const marks = new Map(marking.linksToMark(group).map((link) => [link, mark(link)]));
      const review = marking.reviewOf(scheme, group, marks);
      marking.writeGradebook('moodle-worksheet', review);
      summary = marking.summaryOf(review);
    });
    if (summary !== `${STUDENTS} rows: ${STUDENTS} pass.`)
      throw new Error(`The key was marked as ${summary}`);
    report(assignment.name, ms / 1000, 's', atMost(60));
  }
}
