// What Finder, Explorer and Python leave in folders is nobody's work.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editJson, expectSettled, otherRelease, skill, succeed } from '../support/homes.ts';
import { commitAll, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP } from '../support/sweeps.ts';

const JUNK = {
  '.DS_Store': 'Bud1',
  '._SKILL.md': { base64: 'AAUWBw==' },
  '._notes.json': { base64: 'AAUWBw==' },
  'Thumbs.db': 'thumbnails',
  '__pycache__/run.cpython-312.pyc': 'compiled',
};
const BUILTIN_SKILL = 'skills/bootstrap-agent-config';
const TIDY = { 'kit/claude/skills/tidy/SKILL.md': skill('tidy') };

/** Leaves junk in every folder below home, as if each had been opened. */
function browse(box) {
  for (const [name, entry] of Object.entries(box.snapshot('home'))) {
    const isOpened = name !== '.' && entry.startsWith('folder') && !/__pycache__|\.git\b/.test(name);
    if (isOpened) box.write(under(`home/${name}`, JUNK));
  }
}

test('it is no edit, and uninstall leaves no folder for its sake', () => {
  const box = sandbox();
  const before = box.snapshot('home');
  succeed(box, 'install --yes');
  browse(box);
  expect(box.report('status').items.filter(({ state }) => state !== 'installed')).toEqual([]);
  expect(succeed(box, 'uninstall --yes --purge').output).not.toContain('You edited');
  expect(box.snapshot('home')).toEqual(before);
});

test.each(['', '--copy'])('it holds back neither an upgrade nor undo %s', SWEEP, (flag) => {
  const box = sandbox();
  const before = box.snapshot('home');
  succeed(box, `install --yes ${flag}`);
  browse(box);
  expectSettled(box);
  const newer = otherRelease(box);
  box.write({ [`release/claude/${BUILTIN_SKILL}/by-hand.md`]: 'MARK_NEWER\n' });
  box.remove('release/claude/commands/adr.md');
  expect(newer('install --yes').code).toBe(0);
  expect(box.read(`home/.claude/${BUILTIN_SKILL}/by-hand.md`)).toBe('MARK_NEWER\n');
  succeed(box, 'undo --yes');
  succeed(box, 'undo --yes');
  expect(box.snapshot('home')).toEqual(before);
});

test('it stays out of an adopted kit, and undo gives it back', () => {
  const box = sandbox(under('home/.claude/skills/tidy', { 'SKILL.md': skill('tidy'), ...JUNK }));
  box.write({ 'home/.claude/hooks/Thumbs.db': '' });
  const before = box.snapshot('home');
  succeed(box, 'adopt --yes ../kit');
  expect(readdirSync(box.path('kit/claude'), { recursive: true })).toEqual([
    'skills',
    'skills/tidy',
    'skills/tidy/SKILL.md',
  ]);
  box.write(under('kit/claude/skills/tidy', JUNK));
  succeed(box, 'undo --yes');
  expect(box.snapshot('home')).toEqual(before);
  expect(box.exists('kit')).toBe(false);
});

test("a kit's is not copied, and the user's comes back with their folder", SWEEP, () => {
  const own = under('home/.claude/skills/tidy', { 'SKILL.md': skill('tidy', 'Mine'), '.DS_Store': 'Mine' });
  const box = sandbox({ ...TIDY, ...under('kit/claude/skills/tidy', JUNK), ...own });
  const before = box.snapshot('home');
  succeed(box, 'install --yes --from ../kit --copy --on-conflict replace');
  expect(readdirSync(box.path('home/.agents/skills/tidy'))).toEqual(['SKILL.md']);
  succeed(box, 'uninstall --yes --purge');
  expect(box.snapshot('home')).toEqual(before);
});

test("it keeps no clone, but a file of the user's keeps its folder", SWEEP, () => {
  const box = sandbox(TIDY);
  succeed(box, ['install', '--yes', '--from', commitAll(box, 'kit')]);
  browse(box);
  box.write({ 'home/.claude/agents/.notes': 'Mine' });
  succeed(box, 'uninstall --yes --purge');
  expect(readdirSync(box.home)).toEqual(['.claude']);
  expect(box.read('home/.claude/agents/.notes')).toBe('Mine');
});

test('a copy that the first release made, junk and all, still counts as untouched', SWEEP, () => {
  const box = sandbox(TIDY);
  succeed(box, 'install --yes --from ../kit --copy --no-builtin --client claude');
  const records = 'home/.local/state/dotrig/records';
  box.write({ 'home/.claude/skills/tidy/.DS_Store': 'Bud1' });
  editJson(box, `${records}/${readdirSync(box.path(records))[0]}`, ({ entries }) => {
    // As that release recorded these two files.
    entries['skills/tidy'].fingerprint = 'folder:e300bf1c07e093e7d5d56d9058579314dc44cb30da176a1c066316326e1871b2';
  });
  box.write({ 'kit/claude/skills/tidy/SKILL.md': skill('tidy', 'MARK_NEWER') });
  succeed(box, 'install --yes');
  expect(box.read('home/.claude/skills/tidy/SKILL.md')).toContain('MARK_NEWER');
});
