/** The start of writeback-lab.html. It has no embed.html beside it, so with `?figure` it is a figure itself. */
import { FIGURE_FLAG } from './lab/share/address';
import { startOffline } from './lab/share/offline';

async function showFigure(home: URL): Promise<void> {
  const [{ WritebackLab }, { fillFrame }] = await Promise.all([
    import('./embed/element'),
    import('./embed/frame'),
  ]);
  home.searchParams.delete(FIGURE_FLAG);
  home.hash = '';
  WritebackLab.home = home.href;
  WritebackLab.loadCrash = () => import('./embed/crash');
  customElements.define('writeback-lab', WritebackLab);
  document.getElementById('root')?.replaceWith(document.createElement('main'));
  const figure = new WritebackLab();
  figure.style.height = '100vh';
  fillFrame(figure);
}

startOffline();
const address = new URL(location.href);
void (address.searchParams.has(FIGURE_FLAG) ? showFigure(address) : import('./app/main'));
