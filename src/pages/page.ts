import type { ComponentType } from 'react';

/** What a page is told of its address. */
export interface PageProps {
  /** What follows the page's own part of the route. */
  readonly name: string;
  readonly query: URLSearchParams;
}

/** What is fetched for a page. */
export interface Code {
  readonly View: ComponentType<PageProps>;
  /** For a page that outlasts its view: told of each address that leads to it, and of each that leads elsewhere. */
  readonly enter?: () => void;
  readonly leave?: () => void;
}
