// Whose work is whose, as the start hook notes it and the guard reads it.
import { copyFileSync, renameSync, utimesSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { bash, runHook, write } from './hook.ts';
import { APP, below, commitAll, machine } from './machine.ts';

const NOTES = 'home/.local/state/dotrig/sessions';
const ODD = 'a "b"\n*é -> c.txt';

function session(files = {}) {
  const { box, verdict } = machine(
    below(APP, { 'a.js': 'a\n', 'b.js': 'b\n', 'src/c.js': 'c\n', '.gitignore': 'data\n', ...files }),
  );
  commitAll(box, APP);
  return {
    box,
    verdict,
    /** A disk's clock moves in steps of some milliseconds. */
    start: async (session_id, source = 'startup', cwd = APP) => {
      runHook(box, 'inject-context', { session_id, source }, { cwd });
      await setTimeout(20);
    },
    rule: (command, session_id = 'one', cwd = APP) => verdict({ ...bash(command), session_id }, { cwd: box.path(cwd) }),
    move: (from, to) => renameSync(box.path(APP, from), box.path(APP, to)),
    /** As `sed -i` and many editors do it: a new file takes the name. */
    edit: (...names) => {
      for (const name of names) {
        box.write({ [`${name}.new`]: `${box.read(name)}by the agent\n` });
        renameSync(box.path(`${name}.new`), box.path(name));
      }
    },
  };
}

describe('in a project', async () => {
  const { box, verdict, start, rule, move, edit } = session({ 'd.js': 'd\n', 'e.js': 'e\n' });
  const users = `a.js d.js notes/a.md draft.md plan.md idea.md list.md kept.md data/old.db data/a.csv`.split(' ');
  box.write(below(APP, Object.fromEntries([...users, ODD].map((name) => [name, `the user wrote ${name}\n`]))));
  box.write({ 'home/plain/a.md': 'x', 'home/plain/.drafts/a.md': 'x', 'home/loose/a.md': 'x' });
  box.write({ 'home/.zshrc': 'x\n', 'home/Documents/a.md': 'x' });
  await start('one');
  await start('below', 'startup', `${APP}/src`);
  await start('plain', 'startup', 'home/plain');
  edit(...['a.js', 'b.js', 'src/c.js', 'notes/a.md', 'data/a.csv', ODD].map((name) => `${APP}/${name}`));
  edit('home/plain/a.md', 'home/plain/.drafts/a.md', 'home/.zshrc', 'home/Documents/a.md');
  box.write(below(APP, { 'scratch/a.js': 'x', 'notes/b.md': 'x', 'data/new.db': 'x', 'moved/b.md': 'x' }));
  box.write({ 'home/work/clone/a.js': 'x', 'home/try/a.js': 'x', 'home/plain/b.md': 'x', 'home/out.txt': 'x' });
  box.write({ 'home/work/out.txt': 'x' });
  for (const folder of ['home/work/clone', 'home/loose']) commitAll(box, folder);
  move('draft.md', 'moved/draft.md');
  move('plan.md', 'renamed.md');
  edit(`${APP}/renamed.md`);
  move('list.md', 'e.js');
  for (const name of ['idea.md', 'kept.md']) copyFileSync(box.path(APP, name), box.path(APP, `${name}.bak`));
  box.remove(`${APP}/idea.md`);
  box.git('mv d.js f.js', APP);
  edit(`${APP}/f.js`);
  box.git('add notes scratch', APP);

  test.each([
    ['pass', 'rm -rf scratch notes/b.md data/new.db ../clone ~/try ~/out.txt ../out.txt kept.md.bak'],
    ['pass', 'git rm -rf scratch'],
    ['pass', 'git clean -f moved/b.md'],
    ['pass', 'git restore b.js'],
    ['pass', 'git checkout -- src/c.js'],
    ['discard-work', 'git restore a.js'],
    ['discard-work', 'git restore e.js'],
    ['discard-work', 'git rm -f f.js'],
    ['discard-work', 'git restore src'],
    ['discard-work', 'git restore -- . :!a.js :!e.js :!f.js'],
    ['discard-work', "git clean -fd -e '*.bak' -e '*.txt' -e kept.md -e draft.md -e renamed.md"],
    ['delete-work', 'rm notes/a.md'],
    ['delete-work', 'rm -r moved'],
    ['delete-work', 'rm renamed.md'],
    ['delete-work', 'rm idea.md.bak'],
    ['delete-work', 'rm data/old.db'],
    ['delete-work', 'rm data/a.csv'],
    ['delete-work', `rm '${ODD}'`],
    ['shell-profile', 'rm ~/.zshrc'],
    ['outside-project', 'rm ~/Documents/a.md'],
    ['outside-project', 'rm -rf ~/loose'],
    ['client-config', `echo {} > ${box.path(NOTES)}/one.json`],
    ['client-config', `sed -i s/a.js// ${box.path(NOTES)}/one.json`],
  ])('%s: %j', (expected, command) => {
    expect(rule(command)).toBe(expected);
  });

  test('the agent may not write a note', () => {
    expect(verdict(write(box.path(NOTES, 'none.json'), '{}'))).toBe('client-config');
  });

  test('a session that began in a subfolder has the whole work tree', () => {
    const verdicts = ['a.js', 'b.js'].map((name) => rule(`git restore ../${name}`, 'below', `${APP}/src`));
    expect(verdicts).toEqual(['discard-work', 'pass']);
  });

  test('it also serves outside git', () => {
    const verdicts = ['a.md', '.drafts/a.md', 'b.md'].map((name) => rule(`rm ${name}`, 'plain', 'home/plain'));
    expect(verdicts).toEqual(['delete-work', 'delete-work', 'pass']);
  });

  test.each(['', '{"time":1', '[]', '{"time":1,"top":"/","uncommitted":[7]}'])('%j is no note', (text) => {
    box.write({ [`${NOTES}/bad.json`]: text });
    expect(rule('rm -r scratch', 'bad')).toBe('delete-work');
  });

  test('an id that is a path names no note', async () => {
    await start('../escaped');
    expect(box.exists(`${NOTES}/../escaped.json`)).toBe(false);
    expect(rule('rm -r scratch', '../sessions/one')).toBe('delete-work');
  });

  test("a later session takes all of it for the user's, and leaves the first one's note alone", async () => {
    await start('two', 'clear');
    expect([rule('rm -r scratch', 'two'), rule('rm -r scratch')]).toEqual(['delete-work', 'pass']);
  });

  test('a compaction keeps it, a resume renews it, and an old one goes', async () => {
    utimesSync(box.path(NOTES, 'plain.json'), 1, 1);
    await start('one', 'compact');
    expect([rule('rm -r scratch'), rule('git restore a.js')]).toEqual(['pass', 'discard-work']);
    await start('one', 'resume');
    expect([rule('rm -r scratch'), rule('git restore b.js')]).toEqual(['delete-work', 'discard-work']);
    expect(box.exists(`${NOTES}/plain.json`)).toBe(false);
  });
});

test('a submodule, a worktree and a repository with no commit', async () => {
  const { box, start, rule, edit } = session({ '.gitmodules': '[submodule "sub"]\n\tpath = sub\n\turl = ./sub\n' });
  const [module, worktree, empty] = [`${APP}/sub`, 'home/work/side', 'home/work/empty'];
  box.write({ [`${module}/a.js`]: 'a\n', [`${empty}/a.js`]: 'a\n' });
  commitAll(box, module);
  commitAll(box, APP);
  box.git(['worktree', 'add', '--quiet', box.path(worktree)], APP);
  box.git('init --quiet --template=', empty);
  const folders = [module, worktree, empty];
  for (const folder of folders) box.write({ [`${folder}/mine.md`]: 'x\n' });
  await start('one');
  for (const [index, folder] of folders.entries()) await start(`in${index}`, 'startup', folder);
  for (const [index, folder] of folders.entries()) {
    edit(`${folder}/mine.md`);
    box.write({ [`${folder}/try.js`]: 'x' });
    const verdicts = ['rm mine.md', 'rm try.js'].map((command) => rule(command, `in${index}`, folder));
    expect(verdicts).toEqual(['delete-work', 'pass']);
  }
  const fromAbove = ['rm sub/mine.md', 'rm sub/try.js', 'rm ../side/mine.md'].map((command) => rule(command));
  expect(fromAbove).toEqual(['delete-work', 'pass', 'outside-project']);
});
