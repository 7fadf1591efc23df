/** Shows the page that the address leads to. */
import { Suspense } from 'react';
import { createRoot, type Root } from 'react-dom/client';
import { Fallback, NoWasm } from '../pages/Fallback';
import { followTheme, setLinkedTheme } from '../pages/theme';
import { load, loaded } from './pages';
import { routeAt } from './routes';

let shownPath: string | undefined;

function showAddress(root: Root): void {
  const { page, ...props } = routeAt(location.hash);
  const code = loaded.get(page);
  if (!code) void load(page).then(() => routeAt(location.hash).page === page && showAddress(root));
  for (const other of loaded.values()) (other === code ? other.enter : other.leave)?.();
  const [path] = location.hash.split('?');
  if (shownPath !== undefined && path !== shownPath) window.scrollTo(0, 0);
  shownPath = path;
  setLinkedTheme(props.query.get('theme') ?? undefined);
  root.render(
    <Fallback key={path}>
      <Suspense>{code && <code.View {...props} />}</Suspense>
    </Fallback>,
  );
}

/** `firstPage` ends when that page's code has come. Without WebAssembly there is none. */
export async function showPages(element: Element, firstPage?: Promise<void>): Promise<void> {
  const root = createRoot(element);
  followTheme();
  if (!firstPage) {
    root.render(<NoWasm />);
    return;
  }
  await firstPage;
  showAddress(root);
  window.addEventListener('popstate', () => showAddress(root));
}
