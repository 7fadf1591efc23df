export const fileNameFor = (title: string, ending: string): string =>
  `${(
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'untitled'
  ).slice(0, 60)}.${ending}`;
