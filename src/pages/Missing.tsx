import type { ReactNode } from 'react';
import { NotFound } from './Masthead';
import type { PageProps } from './page';

/** The page of an address that leads nowhere. */
export function Missing({ name }: PageProps): ReactNode {
  return <NotFound what="page" name={name} />;
}
