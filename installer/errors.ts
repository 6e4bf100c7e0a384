export const EXIT = { ok: 0, problems: 1, usage: 2, cancelled: 130 } as const;

export interface Place {
  path: string;
  line?: number;
}

/** An expected failure: what is wrong, where, and what to do next. It is shown without a stack trace. */
export class Refusal extends Error {
  readonly next: string;
  readonly place: Place | undefined;

  constructor(problem: string, next: string, place?: Place) {
    super(problem);
    this.next = next;
    this.place = place;
  }
}

/** The command line itself is wrong. */
export class UsageError extends Refusal {}

export class Cancelled extends Error {}

/** The code of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const SYSTEM_ERRORS: Record<string, [problem: string, next: string]> = {
  EACCES: ['permission denied', 'Check the owner and mode of this path and its folder, then run again.'],
  EPERM: ['the operation is not permitted', 'Check the owner and flags of this path, then run again.'],
  EROFS: ['the file system is read-only', 'Mount it writable, or leave out the parts or the client that write here.'],
  EBUSY: [
    'it is mounted by itself, so it cannot be removed or become a link',
    'Mount the folder around it instead, or run dotrig outside this mount.',
  ],
  ENOSPC: ['the disk is full', 'Free some space, then run again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space, then run again.'],
  EFBIG: ['a file is larger than this process may write', 'Raise the limit (ulimit -f), then run again.'],
  ELOOP: ['its links form a loop', 'Repair or remove the link, then run again.'],
  ENOENT: ['it does not exist', 'Check the path, then run again.'],
  ENOTDIR: ['a file stands where a folder should be', 'Move that file away, then run again.'],
  EISDIR: ['a folder stands where a file should be', 'Move that folder away, then run again.'],
};

/** Turns a system error into a `Refusal`. Any other error is returned unchanged. */
export function explained(error: unknown, path?: string): unknown {
  const code = errorCode(error);
  if (!code || !/^E[A-Z]+$/.test(code) || !(error instanceof Error)) return error;
  const [problem, next] = SYSTEM_ERRORS[code] ?? [error.message, 'Check the path and the disk, then run again.'];
  const where = path ?? ('path' in error && typeof error.path === 'string' ? error.path : undefined);
  return Object.assign(new Refusal(problem, next, where === undefined ? undefined : { path: where }), { cause: error });
}

/** Returns undefined if `work` throws. Use it only where the reason makes no difference. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Returns a `Refusal` instead of throwing it. */
export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
