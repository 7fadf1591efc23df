/** Marks a default that was fitted to the tables of one post, and that every FreeBSD or raw flash inherits. */
export const FROM_KRAUS = { provenance: 'fitted', fittedTo: 'Kraus’s 486 board' } as const;
