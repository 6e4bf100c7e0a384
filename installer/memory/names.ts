// Names that were meant for a client, whether or not they are spelt its way.

const MEMORY_LIKE = /^\.?(claude|agents?)(?:[._-](local|override))?\.(?:md(?:\.txt|\.md)?|markdown|mdx|mdc|txt)$/i;

/** The name under which a client would read a file called `name`; that may be `name` itself. */
export function intendedName(name: string): string | undefined {
  const [, stem, variant] = MEMORY_LIKE.exec(name) ?? [];
  if (stem === undefined) return undefined;
  if (stem.toLowerCase() === 'claude') return variant ? 'CLAUDE.local.md' : 'CLAUDE.md';
  return variant ? 'AGENTS.override.md' : 'AGENTS.md';
}
