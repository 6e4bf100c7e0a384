// What the user has edited of a source outlasts its update and its removal.
import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agent, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { add, checkouts, installed, marketplace, newPdf, PDF, publish, skillsAt, TEAM } from '../support/sources.ts';
import { oneIn, SWEEP } from '../support/sweeps.ts';

const EDITED = [
  ['skill', skillsAt('skills/pdf'), PDF],
  [
    'rebuilt plugin',
    { ...marketplace({ name: 'p', source: './', skills: ['./skills/pdf'] }), ...skillsAt('skills/pdf') },
    'home/.claude/skills/p.plugin/skills/pdf/SKILL.md',
  ],
].flatMap(([kind, ...rest]) =>
  ['update', 'remove skills', 'uninstall --purge'].map((command) => [kind, command, ...rest]),
);

oneIn(6, test).each(EDITED)('an edited %s stays in effect after %s', (_kind, command, files, path) => {
  const box = sandbox();
  add(box, publish(box, 'skills', files));
  appendFileSync(box.path(path), 'MARK_EDIT\n');
  expect(box.report('status').items[0].state).toBe('edited');
  expect(box.dotrig('undo --yes').code).toBe(1);
  publish(box, 'skills', newPdf('MARK_NEWER'));
  expect(succeed(box, `${command} --yes`).stdout).toMatch(/yours, so it stays as a real file[\s\S]*kit-clone-kept/);
  for (const name of checkouts(box)) box.remove(`home/.local/share/dotrig/sources/${name}`);
  expect(box.read(path)).toContain('MARK_pdf\nMARK_EDIT');
});

test.each(['update', 'remove skills'])('a folder that dotrig made is whole after an edit and %s', SWEEP, (command) => {
  const box = sandbox();
  add(
    box,
    publish(box, 'skills', {
      ...marketplace({ name: 'p', source: './' }),
      ...skillsAt('skills/pdf'),
      'agents/a.md': agent('a'),
    }),
  );
  appendFileSync(box.path('home/.claude/skills/p.plugin/agents/a.md'), 'MARK_EDIT\n');
  publish(box, 'skills', newPdf('MARK_NEWER'));
  succeed(box, `${command} --yes`);
  expect(box.read('home/.claude/skills/p.plugin/agents/a.md')).toContain('MARK_EDIT');
  expect(box.read('home/.claude/skills/p.plugin/skills/pdf/SKILL.md')).toContain('MARK_pdf');
});

test(
  "a file that git ignores is the user's, line ends are not, and update shows upstream's changes alone",
  SWEEP,
  () => {
    const box = sandbox();
    publish(box, 'skills', { ...skillsAt('skills/pdf', 'skills/xls'), 'skills/xls/run.bat': 'a\r\n', ...TEAM });
    box.write({ 'skills/.gitattributes': '* text\n', 'skills/.gitignore': '.env\n' });
    box.git('add .gitattributes .gitignore', 'skills');
    box.git('commit --quiet --message Attributes', 'skills');
    add(box, `file://${box.path('skills')}`);
    box.write({ 'home/.claude/skills/pdf/.env': 'MARK_MINE\n' });
    appendFileSync(box.path(PDF), 'MARK_MINE\n');
    expect(installed(box)).toEqual(['agents/planner', 'instructions', 'settings', 'skills/xls']);
    publish(box, 'skills', { 'claude/settings.json': { json: { language: 'Danish' } } });
    const { stdout } = succeed(box, 'update --yes');
    expect(stdout).toMatch(/settings.json for Claude Code[\s\S]*\+ +"language": "Danish"/);
    expect(stdout).not.toContain('MARK_MINE');
    expect(box.read('home/.claude/skills/pdf/.env')).toBe('MARK_MINE\n');
  },
);
