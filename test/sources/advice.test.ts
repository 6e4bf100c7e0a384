// The next step that a message gives has to work.
import { expect, test } from 'vitest';
import { skill, succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { add, headOf, publish, skillsAt } from '../support/sources.ts';

const oneLine = ({ output }) => output.replace(/\s+/g, ' ');

test("the --path that it suggests starts at the source's root", () => {
  const box = sandbox(under('theirs/sub', skillsAt('skills/pdf', '.claude/skills/inner')));
  expect(oneLine(box.dotrig('add ../theirs --path sub --list'))).toContain('`--path sub/.claude`');
  expect(box.dotrig('add ../theirs --path sub/.claude --list').stdout).toContain('skills/inner');
});

test("a clash that the user's kit wins points at the kit", () => {
  const box = sandbox({ ...under('theirs', skillsAt('pdf', 'xls')), 'kit/claude/skills/pdf/SKILL.md': skill('pdf') });
  succeed(box, 'install --yes --no-builtin --from ../kit');
  expect(oneLine(add(box, '../theirs'))).toContain('remove skills/pdf from your kit');
});

test("a folder's empty submodule is for git to fetch", () => {
  const box = sandbox(under('theirs', { ...skillsAt('pdf'), '.gitmodules': '[submodule "a"]\n  path = a\n' }));
  expect(oneLine(box.dotrig('add ../theirs --dry-run'))).toMatch(/the submodule a\..*git submodule update --init/);
});

test('a mistyped item gets the nearest name', () => {
  const box = sandbox(under('theirs', skillsAt('pdf', 'xls')));
  expect(oneLine(box.dotrig('add ../theirs --only pdff'))).toContain('Did you mean skills/pdf?');
});

test('a server whose variable no shell can set is named, and does not reach Codex without it', () => {
  const server = { command: 'notes', env: { 'API-KEY': '${NOTES_KEY}' } };
  const box = sandbox({
    'kit/claude/mcp.json': { json: { mcpServers: { notes: server } } },
    'kit/claude/CLAUDE.md': 'Text.\n',
  });
  const result = succeed(box, 'install --yes --no-builtin --from ../kit');
  expect(oneLine(result)).toContain('Codex does not get the MCP server notes: it cannot set API-KEY');
});

test("dotrig's links to sources are no fault of the dotfiles that they land in, and adopt says not to commit them", () => {
  const box = sandbox({
    ...under('home/dotfiles/claude/.claude', {
      ...skillsAt('skills/mine'),
      'skills/stray': { link: '../../../../../repo' },
    }),
    'home/.claude/skills': { link: '../dotfiles/claude/.claude/skills' },
    ...under('plain', skillsAt('xls')),
  });
  add(box, publish(box, 'pinned', skillsAt('pdf')), '--client', 'claude');
  add(box, '../plain', '--client', 'claude');
  const output = oneLine(succeed(box, 'adopt ~/dotfiles --yes'));
  expect(output.match(/\w+(?= \[kit-link-unusable)/g)).toEqual(['stray']);
  expect(output).toMatch(/inside the kit: \S+skills\/pdf, \S+skills\/xls\. → Do not commit them/);
});

test('where all of ~/.claude is a link into the kit, adopt names every file of dotrig that git would list', () => {
  const box = sandbox({
    'home/dot/.claude/CLAUDE.md': 'Mine.\n',
    'home/.claude': { link: 'dot/.claude' },
    ...under('plain', skillsAt('xls')),
  });
  box.git('init --quiet', 'home/dot');
  add(box, '../plain', '--client', 'claude');
  box.write(under('home/.claude', skillsAt('skills/mine')));
  const [, names] = /inside the kit: (.*?)\. → Do not commit them/.exec(oneLine(succeed(box, 'adopt ~/dot --yes')));
  box.write({ 'home/dot/.git/info/exclude': names.replaceAll(', ', '\n') });
  expect(box.git('status --porcelain --untracked-files=all', 'home/dot')).not.toMatch(/dotrig|xls/);
});

test('a preview shows the commit that a source is pinned to, and does not take it for a secret', () => {
  const box = sandbox();
  const { stdout } = succeed(box, ['add', publish(box, 'pinned', skillsAt('pdf')), '--dry-run']);
  expect(stdout).toContain(`commit = "${headOf(box, 'pinned')}"`);
});
