import type { Context } from '../context.ts';
import type { Source } from './sources/sources-file.ts';

/** The built-in kit, a source, the user's kit or an overlay. In a list of origins the later wins. */
export type Origin =
  /** The built-in kit is copied, so that it outlives its package. Every other origin is linked in place. */
  { kind: 'builtin'; root: string } | KitOrigin | SourceOrigin;

/** The user's kit, or one of its overlays. */
export interface KitOrigin {
  kind: 'kit';
  /** The whole kit. Nothing outside it is read. */
  root: string;
  /** The overlay's folder. */
  overlay?: string;
  /** The parts and items in claude/ that Codex does not get. */
  unshared?: string[];
  /** The names of the files that this machine has from another tool, and that dotrig leaves to it. */
  kept?: string[];
}

export interface SourceOrigin {
  kind: 'source';
  /** The folder or the checkout. Nothing outside it is read. */
  root: string;
  source: Source;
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

export function isFromSource({ origin }: { origin?: Origin }): boolean {
  return origin?.kind === 'source';
}

/** Each source once, although both clients usually list it. */
export function sourcesAmong(origins: readonly Origin[]): SourceOrigin[] {
  const sources = origins.filter((origin) => origin.kind === 'source');
  return [...new Map(sources.map((origin) => [origin.source.name, origin])).values()];
}

/** As `status --json` has it. */
export function originName(origin: Origin): string {
  return origin.kind === 'source' ? origin.source.name : origin.kind;
}

/** As messages name it. */
export function originTitle(origin: Origin): string {
  if (origin.kind === 'source') return `the source ${origin.source.name}`;
  return origin.kind === 'kit' ? 'your kit' : 'the built-in kit';
}

export function overlayOf({ origin }: { origin?: Origin }): string | undefined {
  return origin?.kind === 'kit' ? origin.overlay : undefined;
}
