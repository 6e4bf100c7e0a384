import { relative } from 'node:path';

export const MIB = 1024 * 1024;

export const scoped = (pattern, body = 'Text.\n') => `---\npaths: "${pattern}"\n---\n${body}`;
export const ofSize = (padTo, text = '') => ({ text, padTo });

/** `count` files, named and filled by `make(index)`. */
export const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
export const packages = (count) => many(count, (index) => [`repo/p${index}/CLAUDE.md`, `Package ${index}.\n`]);

/** Settings that exclude every CLAUDE.md, each with a further key, and whether Claude Code then loads one. */
export const EXCLUDING_SETTINGS = [
  [{ model: 5 }, true],
  [{ hooks: { PreToolUse: [{ hooks: [{ type: 'command' }] }] } }, true],
  [{ effortLevel: 'bogus' }, false],
].map(([more, loads]) => ({ settings: { claudeMdExcludes: ['**/CLAUDE.md'], ...more }, more, loads }));

/** Findings as `code path:line`, with paths from the sandbox's root. */
export function found(box, { findings }) {
  return findings.map(({ code, path, line }) => `${code} ${relative(box.root, path)}${line ? `:${line}` : ''}`);
}

/** Each seems to name src/api/a.ts. */
export const DEAD_PATTERNS = [
  'src\\api\\*.ts',
  'src\\**\\*.ts',
  'C:/work/src/**',
  '$CLAUDE_PROJECT_DIR/src/**',
  '${workspaceFolder}/src/**',
  '^src/.*\\.ts$',
  '**/*.(ts|tsx)',
  "'src/**/*.ts'",
  '*.ts;*.tsx',
  '*.ts|*.tsx',
  'src//api/*.ts',
  'src/**/*.{ts,tsx',
  '!**/*.test.ts',
];
