import type { Context } from '../context.ts';

/** One layer of what is installed. Of a list of them the later wins, by name and by key. */
export interface Origin {
  /** The built-in kit is copied, so that it outlives its package. Any other layer is linked where it lies. */
  kind: 'builtin' | 'kit';
  root: string;
}

export function builtinOrigin({ packageDir }: Context): Origin {
  return { kind: 'builtin', root: packageDir };
}

export function isBuiltin({ origin }: { origin?: Origin }): boolean {
  return origin?.kind === 'builtin';
}

/** Whether it comes from the user's own kit, which is what `adopt` adds to. */
export function isOwn({ origin }: { origin?: Origin }): boolean {
  return origin?.kind === 'kit';
}
