/** What a page is told of its address. */
export interface PageProps {
  /** What follows the page's own part of the route. */
  readonly name: string;
  readonly query: URLSearchParams;
}
