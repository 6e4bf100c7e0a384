// Seeded layouts of instruction files. Every file holds a mark with its own name, by which a request is read.
import { dirname, relative } from 'node:path';

const FOLDERS = ['.', 'repo', 'repo/a', 'repo/a/b', 'repo/c'];
const MEMORY = ['CLAUDE.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const AGENTS = ['AGENTS.md', 'AGENTS.md', '.claude/AGENTS.md'];
const RULES = ['.claude/rules/r.md', '.claude/rules/sub/s.md'];
const USER = ['home/.claude/CLAUDE.md', 'home/.claude/rules/u.md'];
const NOTES = [
  'repo/n.md',
  'repo/docs/d.md',
  'repo/docs/e.txt',
  'repo/a/i.md',
  'repo/a/b/j.md',
  'repo/a/k.mdc',
  'out/o.md',
];

const FRONTMATTER = [
  'paths: "**/*.ts"',
  'paths: **/*.ts',
  'paths:\n  - *.ts',
  'paths:\n  - "a/**"\n  - "!b/**"',
  'paths: ["/x.ts", "c/**"]',
  'paths: "{b,c}/*.{js,ts}"',
  'note: a: b\npaths: b',
  'paths: "**"',
  'globs: "*.py"',
];
const MENTIONS = [
  '@%',
  '@%',
  '@%',
  'See @%.',
  '- @%',
  '- `a @% b`',
  '**@%**',
  '`@%`',
  '(@%)',
  '<!-- @% -->',
  '@%#part',
];
const EXCLUDES = ['**/a/CLAUDE.md', '**/rules/**', '**/docs/*', '**/AGENTS.md', '**/repo/CLAUDE.md'];
const AGENTS_MODES = ['claude-md-and-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only'];

export const marksIn = (text) => [...text.matchAll(/MARK\((.*?)\)/g)].map(([, name]) => String(name)).sort();

export function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b9);
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(next() * items.length)];
  return {
    pick,
    chance: (odds) => next() < odds,
    some: (items, most) => Array.from({ length: 1 + next() * most }, () => pick(items)),
  };
}

const inFolders = (names) => FOLDERS.flatMap((folder) => names.map((name) => `${folder}/${name}`.replace(/^\.\//, '')));
const from = (name, target) => relative(dirname(`/${name}`), `/${target}`) || '.';

export function claudeLayout(seed) {
  const { pick, chance, some } = dice(seed);
  const kinds = chance(0.3) ? [...AGENTS, ...RULES] : [...MEMORY, ...AGENTS, ...RULES];
  const names = [
    ...new Set([...some(inFolders(kinds), 16), ...some(USER, 2), ...some(NOTES, 9), ...some(inFolders(MEMORY), 1)]),
  ];
  const files = {};
  for (const name of names) {
    if (chance(0.2)) files[name] = { link: from(name, chance(0.9) ? pick(names) : 'gone.md') };
    else if (chance(0.04)) files[name] = pick(['', '<!-- nothing -->\n']);
    else {
      const head = chance(name.includes('rules/') ? 0.6 : 0.15) ? `---\n${pick(FRONTMATTER)}\n---\n` : '';
      const mentions = chance(0.7)
        ? some(names, 3).map((target) => pick(MENTIONS).replace('%', from(name, target)))
        : [];
      files[name] = `${head}MARK(${name})\n\n${mentions.join('\n\nText.\n\n')}\n`;
    }
  }
  const linkedFolder = `${pick(FOLDERS)}/.claude/rules/linked`;
  if (chance(0.2)) files[linkedFolder] = { link: from(linkedFolder, pick(['repo/docs', 'out'])) };
  if (chance(0.15))
    files[`repo/.claude/${pick(['settings.json', 'settings.local.json'])}`] = {
      json: { claudeMdExcludes: some(EXCLUDES, 2) },
    };
  if (chance(0.15)) {
    const options = { instructionFiles: pick(AGENTS_MODES) };
    files['home/.claude/settings.json'] = { json: { pluginConfigs: { 'cc-plugin-agents-md@builtin': { options } } } };
  }
  const read = `${pick(['repo/a', 'repo/a/b', 'repo/a/b', 'repo/c'])}/x.ts`;
  return { files: { ...files, 'repo/a/b/keep': '', [read]: 'x\n' }, cwd: pick(['repo', 'repo', 'repo/a']), read };
}

export function codexLayout(seed) {
  const { pick, chance, some } = dice(seed);
  const global = ['home/.codex/AGENTS.md', 'home/.codex/AGENTS.override.md'];
  const names = [
    ...new Set([
      ...some(inFolders(['AGENTS.md', 'AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md']), 14),
      ...some(global, 2),
    ]),
  ];
  const files = { 'repo/a/b/keep': '' };
  for (const name of names) {
    if (chance(0.2)) files[name] = { link: from(name, chance(0.8) ? pick(names) : 'gone.md') };
    else if (chance(0.15)) files[name] = pick(['', ' \n']);
    else
      files[name] = { text: `MARK(${name})\n@${from(name, pick(names))}\n`, padTo: pick([1024, 1024, 16_384, 32_768]) };
  }
  if (chance(0.15)) files['repo/a/.git'] = { folder: true };
  const settings = [
    chance(0.5) && 'project_doc_fallback_filenames = ["CLAUDE.md"]',
    chance(0.3) && `project_doc_max_bytes = ${pick([0, 2048, 65_536])}`,
    chance(0.1) && 'project_root_markers = []',
  ];
  files['home/.codex/config.toml'] = settings.filter(Boolean).join('\n');
  return { files, cwd: pick(['repo', 'repo/a', 'repo/a/b', 'repo/a/b']) };
}
