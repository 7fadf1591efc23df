/** The steps of marking, for subjects.js. */
export { readUploads } from '../../../src/analysis/marking/dropped';
export { writeGradebook } from '../../../src/analysis/marking/gradebooks';
export { markerFor, ofAssignment } from '../../../src/analysis/marking/homework';
export { formOf } from '../../../src/analysis/marking/homework-text';
export { linksToMark, reviewOf, summaryOf } from '../../../src/analysis/marking/review';
export { classOf } from '../../../src/analysis/marking/students';
export { uploadOf } from '../../../src/analysis/marking/upload';
