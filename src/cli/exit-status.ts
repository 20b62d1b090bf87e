export const EXIT = { done: 0, failed: 1, rowsRejected: 2 } as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
