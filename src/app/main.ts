/** The site's entry. It is tiny, so that React and the first page are fetched side by side, and at once. */
import { load } from './pages';
import { routeAt } from './routes';
import './styles/index.css';

const element = document.getElementById('root') ?? document.body;
const firstPage = typeof WebAssembly === 'undefined' ? undefined : load(routeAt(location.hash).page);
void import('./shell').then(
  ({ showPages }) => showPages(element, firstPage),
  // As index.html does if this script cannot be had.
  () => location.replace(`writeback-lab.html${location.hash}`),
);
