import { expect, test } from 'vitest';
import { between } from '../../src/analysis/cases/case';
import { markOf, tallyOf } from '../../src/analysis/cases/marks';

const plain = (published, more) => ({ metric: 'time_s', published, ...more });
const change = (published) => ({ metric: 'time_s_ratio', published });
const words = plain(null, { said: 'nearly idle', bounds: between(0, 25) });

test.each([
  [plain(100), 110, 'within 10%'],
  [plain(100), 89, 'within 25%'],
  [plain(100), 75, 'within 25%'],
  [plain(100), 126, 'miss'],
  [plain(5, { bounds: between(0, 40), standing: 'predicted' }), 33, 'miss'],
  [plain(1.97, { standing: 'fitted' }), 0.75, 'miss'],
  [plain(0), 0, 'within 10%'],
  [plain(0), 2, 'miss'],
  [plain(7), undefined, 'miss'],
  [plain(null, { span: [50, 200] }), 75, 'within 10%'],
  [plain(null, { span: [50, 200] }), 240, 'within 25%'],
  [plain(null, { span: [50, 200] }), 2, 'miss'],
  [change(1.2), 1.21, 'within 10%'],
  [change(1.24), 1.07, 'right direction'],
  [change(0.1), 0.19, 'right direction'],
  [change(0.95), 1.04, 'miss'],
  [change(0.95), 1, 'miss'],
  [words, 15, 'right direction'],
  [words, 60, 'miss'],
  [plain(null, { bounds: between(0, 1) }), 0.5, undefined],
])('against %j, %s is marked %s', (figure, ours, mark) => expect(markOf(figure, ours)).toBe(mark));

test('a tally leaves out what is ours alone, and counts the fitted apart', () =>
  expect(tallyOf([{ mark: 'miss', fitted: true }, { mark: 'within 10%' }, { fitted: true }])).toEqual({
    'within 10%': 1,
    'within 25%': 0,
    'right direction': 0,
    miss: 1,
    marked: 2,
    fitted: 1,
  }));
