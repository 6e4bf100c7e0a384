import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TEXT_EXTENSIONS } from '../../installer/clients/claude/memory.ts';
import { claudeLayout, codexLayout, marksIn } from '../memory/layouts.ts';
import oddFrontmatter from '../memory/odd-frontmatter.json';
import { EXCLUDING_SETTINGS } from '../memory/support.ts';
import { claude, codex } from '../support/clients.ts';
import { skill } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

/** Set it to try layouts that have not been tried before. */
const FIRST_SEED = Number(process.env.DOTRIG_FIRST_SEED ?? 1);
const seeds = (count) => Array.from({ length: count }, (_, index) => FIRST_SEED + index);

const sent = (request) => marksIn(JSON.stringify(request));
const predicted = (files) => marksIn(files.map(({ path }) => readFileSync(path, 'utf8')).join(''));

async function compareWithClaude(box, { cwd = 'repo', read, env = {} }) {
  const run = await claude(box, { cwd, env, calls: [{ name: 'Read', input: { file_path: box.path(read) } }] });
  const { atStart, afterRead } = box.report(['memory', '--read', box.path(read)], { cwd, env });
  expect(run.requests, run.stderr).toHaveLength(2);
  expect(predicted(atStart), 'at start').toEqual(sent(run.requests[0]));
  expect(predicted([...atStart, ...afterRead]), 'after the read').toEqual(sent(run.requests[1]));
  return sent(run.requests[1]);
}

test.each(seeds(100))('Claude Code loads what dotrig says in layout %i', async (seed) => {
  const layout = claudeLayout(seed);
  await compareWithClaude(sandbox(layout.files), layout);
});

test.each(seeds(30))('Codex loads what dotrig says in layout %i', async (seed) => {
  const { files, cwd } = codexLayout(seed);
  const box = sandbox(files);
  const run = await codex(box, { cwd });
  expect(run.code, run.stderr).toBe(0);
  expect(predicted(box.report('memory --client codex', { cwd }).atStart)).toEqual(sent(run.requests[0]));
});

const marked = (...names) => Object.fromEntries(names.map((name) => [name, `MARK(${name})\n`]));

test('Claude Code scopes odd frontmatter and patterns as dotrig says', async () => {
  const rules = oddFrontmatter.map((head, index) => [`repo/.claude/rules/${index}.md`, `${head}MARK(${index})\n`]);
  await compareWithClaude(sandbox({ ...Object.fromEntries(rules), 'repo/a/x.ts': 'x' }), { read: 'repo/a/x.ts' });
});

test('Claude Code imports every extension that dotrig lists, and not others', async () => {
  const names = [...TEXT_EXTENSIONS, 'mdx', 'jsonc', 'tf', 'svg', 'mk'].map((extension) => `f.${extension}`);
  const files = { ...marked(...names.map((name) => `repo/${name}`)), 'repo/CLAUDE.md': `@${names.join(' @')}` };
  expect(await compareWithClaude(sandbox(files), { read: 'repo/x' })).toHaveLength(TEXT_EXTENSIONS.size);
});

test("a worktree inside its checkout keeps that checkout's local file and auto memory alone", async () => {
  const box = sandbox(marked('repo/CLAUDE.md', 'repo/CLAUDE.local.md', 'repo/.claude/rules/r.md'));
  box.git('commit --quiet --allow-empty --message start');
  box.git('worktree add --quiet trees/one');
  const autoMemory = `home/.claude/projects/${box.repo.replace(/[^a-z0-9]/gi, '-')}/memory/MEMORY.md`;
  box.write(marked('repo/trees/one/CLAUDE.md', autoMemory));
  const marks = await compareWithClaude(box, { cwd: 'repo/trees/one', read: 'repo/trees/one/x' });
  expect(marks).toEqual([autoMemory, 'repo/CLAUDE.local.md', 'repo/trees/one/CLAUDE.md']);
});

test.each(EXCLUDING_SETTINGS)('claudeMdExcludes beside $more', async ({ settings, loads }) => {
  const box = sandbox({ ...marked('repo/CLAUDE.md'), 'repo/.claude/settings.json': { json: settings } });
  expect(await compareWithClaude(box, { read: 'repo/x' })).toEqual(loads ? ['repo/CLAUDE.md'] : []);
});

test('an approval lifts the boundary at start, and not for a nested file', async () => {
  const box = sandbox({ ...marked('1.md', '2.md'), 'repo/CLAUDE.md': '@../1.md', 'repo/a/CLAUDE.md': '@../../2.md' });
  box.write({
    'home/.claude.json': { json: { projects: { [box.repo]: { hasClaudeMdExternalIncludesApproved: true } } } },
  });
  expect(await compareWithClaude(box, { read: 'repo/a/x' })).toEqual(['1.md']);
});

test.each([
  ['the usual folder', undefined],
  ['CLAUDE_CONFIG_DIR', 'other'],
])('a project under home, with %s', async (_name, configDir) => {
  const names = ['.claude/CLAUDE.md', '.claude/AGENTS.md', '.claude/rules/r.md', 'app/AGENTS.md'];
  const box = sandbox(marked(...names.map((name) => `home/${name}`), 'other/CLAUDE.md'));
  const env = configDir ? { CLAUDE_CONFIG_DIR: box.path(configDir) } : {};
  expect(await compareWithClaude(box, { cwd: 'home/app', read: 'home/app/x', env })).toContain('home/app/AGENTS.md');
});

test.each([
  ['trusted', ['repo/NOTES.md']],
  ['untrusted', []],
])('Codex in a project that is %s', async (level, expected) => {
  const box = sandbox({
    ...marked('repo/NOTES.md'),
    'repo/.codex/config.toml': 'project_doc_fallback_filenames = ["NOTES.md"]',
  });
  box.write({ 'home/.codex/config.toml': `[projects."${box.repo}"]\ntrust_level = "${level}"\n` });
  if (level === 'untrusted') box.write(marked('repo/AGENTS.md'));
  expect(sent((await codex(box)).requests[0])).toEqual(expected);
  expect(predicted(box.report('memory --client codex').atStart)).toEqual(expected);
});

test('Codex and dotrig look for skills equally deep', async () => {
  const depths = [5, 6, 7];
  const box = sandbox(
    Object.fromEntries(
      depths.map((n) => [`home/.agents/skills/${'a/'.repeat(n - 1)}deep${n}/SKILL.md`, skill(`deep${n}`)]),
    ),
  );
  const sent = JSON.stringify((await codex(box)).requests[0]).match(/deep\d(?=\/SKILL)/g);
  expect(box.report('memory --client codex').listings.skills.map(({ name }) => name)).toEqual(sent);
});
