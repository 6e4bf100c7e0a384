// The work budget. It bounds what any tree, however hostile, can cost, so no project can raise it.

export const WORK_LIMITS = {
  lookups: 65_536,
  components: 1_048_576,
  bytes: 64 * 1024 * 1024,
  // Milliseconds, for work whose cost does not follow from the size of its input.
  matching: 2000,
  parsing: 10_000,
} as const;
export type WorkKind = keyof typeof WORK_LIMITS;

export interface Work {
  limited: boolean;
  spent: Record<WorkKind, number>;
  /** The limit that stopped the work. */
  reached?: WorkKind;
}

class WorkLimitReached extends Error {}

export function newWork(limited: boolean): Work {
  return { limited, spent: { lookups: 0, components: 0, bytes: 0, matching: 0, parsing: 0 } };
}

/** Call it before doing the work, and inside `untilWorkLimit`. */
export function spend(work: Work, kind: WorkKind, amount = 1): void {
  work.spent[kind] += amount;
  if (work.limited && work.spent[kind] > WORK_LIMITS[kind]) work.reached ??= kind;
  if (work.reached) throw new WorkLimitReached();
}

/** Runs `task`, and charges the time that it took. */
export function spendTime<Result>(work: Work, kind: 'matching' | 'parsing', task: () => Result): Result {
  // Not `performance`, which Node takes milliseconds to load.
  const started = process.uptime();
  const result = task();
  spend(work, kind, (process.uptime() - started) * 1000);
  return result;
}

/** Runs `task`, or as much of it as the budget allows. */
export function untilWorkLimit<Result>(task: () => Result): Result | undefined {
  try {
    return task();
  } catch (error) {
    if (error instanceof WorkLimitReached) return undefined;
    throw error;
  }
}
