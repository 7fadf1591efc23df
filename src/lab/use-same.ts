import { useMemo } from 'react';

/** Plain data, as one object for as long as it says the same. */
export function useSame<T>(data: T): T {
  const text = JSON.stringify([data]);
  return useMemo(() => ((JSON.parse(text) as [T | null])[0] ?? undefined) as T, [text]);
}
