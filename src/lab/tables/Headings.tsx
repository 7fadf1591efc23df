import type { ReactNode } from 'react';

/** A table's row of headings. One that is `false` or missing is left out. */
export function Headings({ names }: { readonly names: readonly ReactNode[] }): ReactNode {
  return (
    <thead>
      <tr>
        {names
          .filter((name) => name !== false && name !== undefined)
          .map((name, index) => (
            <th key={index} scope="col">
              {name}
            </th>
          ))}
      </tr>
    </thead>
  );
}
