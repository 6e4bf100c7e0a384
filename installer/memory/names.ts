// Names that were meant for a client, whether or not they are spelt its way.

const MEMORY_LIKE = /^\.?(claude|agents?)(?:[._-](local|override))?\.(?:md(?:\.txt|\.md)?|markdown|mdx|mdc|txt)$/i;

/** The name under which a client would read a file called `name`; that may be `name` itself. */
export function intendedName(name: string): string | undefined {
  const [, stem, variant] = MEMORY_LIKE.exec(name) ?? [];
  if (stem === undefined) return undefined;
  const isClaude = stem.toLowerCase() === 'claude';
  if (!variant) return isClaude ? 'CLAUDE.md' : 'AGENTS.md';
  return isClaude || variant.toLowerCase() === 'local' ? 'CLAUDE.local.md' : 'AGENTS.override.md';
}
