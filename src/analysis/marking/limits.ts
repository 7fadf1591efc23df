/** What may be dropped for marking. A table's own limits are in scenario/limits.ts. */
export const MARKING_LIMITS = {
  /** Files in a folder or a zip, with those that are not read. */
  files: 20_000,
  /** One student's file of text, and a word processor's. A larger one is not read. */
  textBytes: 2_000_000,
  documentBytes: 10_000_000,
  /** All the files that are read, unpacked. */
  totalBytes: 200_000_000,
  /** Unpacked size over packed size, in a zip that holds more than `documentBytes`. Text gets to about 10. */
  inflation: 100,
} as const;
