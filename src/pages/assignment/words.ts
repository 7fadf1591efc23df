export const pointsText = (points: number): string => `${points} ${points === 1 ? 'point' : 'points'}`;
