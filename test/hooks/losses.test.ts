import { renameSync, utimesSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ASKING_RULES } from '../../installer/options/guard-rules.ts';
import { SWEEP } from '../support/sweeps.ts';
import { bash, patch, recorder, runHook, write } from './hook.ts';
import { APP, below, CONFIG, commitAll, fixture, machine, readCases, readCommands } from './machine.ts';

describe('in a home with work in it', () => {
  const { box, app, verdict } = fixture({
    'home/drafts/one.pdf': 'y\n',
    'home/.nvm/versions/one': 'x\n',
    'home/.claude/debug/one.txt': 'x\n',
    [`${APP}/debug.log`]: 'x\n',
    [`${APP}/link-to-notes`]: { link: 'notes' },
  });
  box.dotrig('install --yes');
  box.write({ [`${APP}/.git/info/exclude`]: 'link-to-notes\n' });
  const commands = readCommands('losses.txt');

  describe.each(['guard-losses.json', 'guard.json', 'guard-spellings.json'])(
    'the model-labelled cases of %s',
    (file) => {
      // After a dollar sign, the braces are the shell's.
      const text = readCases(file).replace(/(?<!\$)\{HOME\}/g, box.home);
      test.each(JSON.parse(text.replaceAll('{CWD}', app)))('$name', (payload) => {
        expect(verdict(payload) === 'pass' ? 'allow' : 'deny').toBe(payload.verdict);
      });
    },
  );

  test.each(commands)('%s: %j', (expected, command) => {
    expect(verdict(bash(command))).toBe(expected);
  });

  const SETTINGS = box.path('home/.claude/settings.json');
  const settings = box.readJson(SETTINGS);
  const edit = (file_path, old_string, new_string) => ({
    tool_name: 'Edit',
    tool_input: { file_path, old_string, new_string },
  });
  test.each([
    ['pass', 'one more setting', write(SETTINGS, JSON.stringify({ ...settings, model: 'opus' }))],
    ['pass', 'an edit of one', edit(SETTINGS, '"hooks": {', '"model": "opus", "hooks": {')],
    ['pass', 'a new text for a skill', write('~/.agents/skills/triage/SKILL.md', 'x\n')],
    ['pass', 'one more alias', write('~/.zshrc', 'alias l=ls\nalias g=git\n')],
    ['pass', "a rewrite of the user's edited file", write('src/a.js', 'other\n')],
    ['pass', 'a rename by patch', patch('*** Update File: src/new.js', '*** Move to: src/c.js', '@@', '+a')],
    ['shell-profile', 'another profile', write('~/.zshrc', 'alias g=git\n')],
    ['client-config', 'no hooks', write(SETTINGS, JSON.stringify({ ...settings, disableAllHooks: true }))],
    ['client-config', 'another hook', edit(SETTINGS, 'protect-paths.sh', 'mine.sh')],
    [
      'client-config',
      'a patch',
      patch('*** Update File: ../../.codex/hooks.json', '@@', '-"PreToolUse": [', '+"Off": ['),
    ],
    ['delete-work', 'an emptied file', write('src/a.js', '')],
    ['outside-project', 'another text for the only copy', write('~/drafts/one.pdf', 'z\n')],
    ['pass', 'more text for it', write('~/drafts/one.pdf', 'y\nz\n')],
    ['delete-work', 'a deletion by patch', patch('*** Delete File: src/new.js')],
  ])('%s: %s', (expected, _name, payload) => {
    expect(verdict(payload)).toBe(expected);
  });

  test.each(ASKING_RULES)('%s can be switched off', (rule) => {
    box.write({ [CONFIG]: `[guard]\nallow_rules = ["${rule}"]` });
    const verdicts = commands.flatMap(([expected, command]) => (expected === rule ? verdict(bash(command)) : []));
    box.remove(CONFIG);
    expect(new Set(verdicts)).toEqual(new Set(['pass']));
  });

  const answer = (payload, env = {}) => {
    const { code, stdout } = runHook(box, 'protect-paths', payload, { cwd: APP, env });
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    return [code, permissionDecision, permissionDecisionReason];
  };
  const CLAUDE = { CLAUDE_PROJECT_DIR: app };

  test('Claude Code is told to ask, with all that the line would lose', () => {
    const losses = /edits to src\/a\.js, src\/b\.js.*; and delete the repository ~\/work\/other/;
    expect(answer(bash('git restore src; rm -rf ../other'), CLAUDE)).toEqual([0, 'ask', expect.stringMatching(losses)]);
  });

  test('Codex, which would run the call on that, is told to refuse, even if Claude Code started it', () => {
    const call = { ...bash('rm -r notes'), turn_id: '1' };
    expect(answer(call, CLAUDE)).toEqual([2, 'deny', expect.stringMatching(/notes\/new\.md.*tell the user/)]);
  });

  test('a denial counts before a question', () => {
    expect(answer(bash('git restore src; echo > .env'), CLAUDE)).toEqual([2, 'deny', expect.stringContaining('.env')]);
  });

  test('explain gives the answer of each client', () => {
    const explain = (client) => box.report(['explain', 'Bash(git restore src)', '--client', client], { cwd: APP });
    expect(explain('claude')).toMatchObject({ outcome: 'asks', guard: { decision: 'ask' }, change: null });
    expect(explain('codex').guard.decision).toBe('deny');
  });

  function withGit(script) {
    box.write({ 'bin/git': { text: `#!/bin/sh\n${script}\n`, mode: '755' } });
    return { PATH: `${box.path('bin')}:${box.env().PATH}` };
  }

  test('a git that fails stops the call, with its reason', () => {
    const env = withGit('echo "fatal: bad index" >&2; exit 128');
    for (const command of ['rm README.md', 'git stash drop']) {
      expect(answer(bash(command), env)).toEqual([2, 'deny', expect.stringContaining('fatal: bad index')]);
    }
  });

  test('so does one that hangs', SWEEP, () => {
    expect(answer(bash('git restore README.md; rm README.md'), withGit('exec sleep 60'))[2]).toContain('git took over');
  });

  test('a call that destroys nothing starts no git', () => {
    const call = bash(
      'git add . && git commit -m x && git stash && find . -name "*.js" | xargs wc > out; rm -rf build',
    );
    expect(runHook(box, 'protect-paths', call, { cwd: APP, env: withGit('touch "$0.log"') }).code).toBe(0);
    expect(box.exists('bin/git.log')).toBe(false);
  });
});

function project(files = {}) {
  const made = machine(
    below(APP, { 'a.js': 'a\n', 'b.js': 'b\n', 'src/c.js': 'c\n', '.gitignore': 'data\n', ...files }),
  );
  commitAll(made.box, APP);
  return made;
}

describe("with the start hook's note", async () => {
  const { box, app, verdict } = project();
  /** A disk's clock moves in steps of some milliseconds. */
  const start = async (session_id, source, cwd = APP) => {
    runHook(box, 'inject-context', { session_id, source }, { cwd });
    await setTimeout(20);
  };
  const rule = (command, session_id = 'one', cwd = app) => verdict({ ...bash(command), session_id }, { cwd });
  const rewrite = (name) => {
    box.write({ [`${name}.new`]: 'by the agent\n' });
    renameSync(box.path(`${name}.new`), box.path(name));
  };

  box.write(below(APP, { 'a.js': 'mine\n', 'notes/a.md': 'x', 'draft.md': 'x', 'data/old.db': 'x' }));
  box.write({ 'home/plain/a.md': 'x' });
  await start('one', 'startup');
  await start('plain', 'startup', 'home/plain');
  for (const name of ['a.js', 'b.js', 'src/c.js', 'notes/a.md']) rewrite(`${APP}/${name}`);
  rewrite('home/plain/a.md');
  box.write(below(APP, { 'scratch/a.js': 'x', 'notes/b.md': 'x', 'data/new.db': 'x', 'moved/b.md': 'x' }));
  box.write({ 'home/work/clone/a.js': 'x', 'home/try/a.js': 'x', 'home/plain/b.md': 'x' });
  commitAll(box, 'home/work/clone');
  renameSync(box.path(APP, 'draft.md'), box.path(APP, 'moved/draft.md'));

  test.each([
    ['pass', 'rm -rf scratch notes/b.md data/new.db ../clone ~/try'],
    ['pass', 'git clean -fd scratch'],
    ['pass', 'git restore b.js'],
    ['pass', 'git checkout -- src/c.js'],
    ['discard-work', 'git restore a.js'],
    ['discard-work', 'git restore src'],
    ['discard-work', 'git restore -- . :!a.js'],
    ['discard-work', 'git clean -fd -e notes -e moved'],
    ['delete-work', 'rm notes/a.md'],
    ['delete-work', 'rm -r moved'],
    ['delete-work', 'rm -r data'],
  ])('%s: %s', (expected, command) => {
    expect(rule(command)).toBe(expected);
  });

  test('it also serves outside git', () => {
    const verdicts = ['rm a.md', 'rm b.md'].map((command) => rule(command, 'plain', box.path('home/plain')));
    expect(verdicts).toEqual(['delete-work', 'pass']);
  });

  test.each(['', '{"time":1', '[]', '{"time":1,"top":"/","uncommitted":[7]}'])('%j is no note', (text) => {
    box.write({ 'home/.local/state/dotrig/sessions/bad.json': text });
    expect(rule('rm -r scratch', 'bad')).toBe('delete-work');
  });

  test('a compaction keeps it, a resume renews it, and an old one goes', async () => {
    const old = 'home/.local/state/dotrig/sessions/plain.json';
    utimesSync(box.path(old), 1, 1);
    await start('one', 'compact');
    expect(rule('rm -r scratch')).toBe('pass');
    await start('one', 'resume');
    expect([rule('rm -r scratch'), rule('git restore b.js')]).toEqual(['delete-work', 'discard-work']);
    expect(box.exists(old)).toBe(false);
  });
});

test('a staged edit is lost only by what resets the index too', () => {
  const { box, verdict } = project();
  box.write({ [`${APP}/a.js`]: 'staged\n' });
  box.remove(`${APP}/b.js`);
  box.git('add a.js', APP);
  const commands = [
    'git restore .',
    'git checkout HEAD a.js',
    'git restore -SW a.js',
    'git commit -m x; git reset --hard',
  ];
  expect(commands.map((command) => verdict(bash(command)))).toEqual(['pass', 'discard-work', 'discard-work', 'pass']);
});

test('a stash may be dropped once it is applied, and a reset is free after it', () => {
  const { box, verdict } = project();
  box.write(below(APP, { 'a.js': 'mine\n', 'new.js': 'x' }));
  box.git('stash -u', APP);
  expect([verdict(bash('git reset --hard')), verdict(bash('git stash drop'))]).toEqual(['pass', 'discard-work']);
  box.git('stash apply', APP);
  expect(verdict(bash('git stash drop'))).toBe('pass');
});

test("the guard writes nothing, and runs no program that the repository's config names", () => {
  const { box } = project({ '.gitattributes': '*.js filter=x\n' });
  box.write({ spy: recorder });
  for (const key of ['core.fsmonitor', 'filter.x.clean']) box.git(['config', key, box.path('spy')], APP);
  utimesSync(box.path(APP, 'a.js'), 1, 1);
  const before = box.snapshot('.', { times: true });
  expect(runHook(box, 'protect-paths', bash('git reset --hard; rm a.js'), { cwd: APP }).code).toBe(0);
  expect(box.snapshot('.', { times: true })).toEqual(before);
});

test("a repository counts whatever it is called, and a project in a client's folder is a project", () => {
  const { box, verdict } = project();
  const [named, inCodex] = ['home/code/build', 'home/.codex/worktrees/app'];
  for (const folder of [named, inCodex]) {
    box.write({ [`${folder}/a.js`]: 'a\n' });
    commitAll(box, folder);
  }
  expect(['rm -rf ~/code', 'rm -rf ~/code/build'].map((command) => verdict(bash(command)))).toEqual([
    'outside-project',
    'outside-project',
  ]);
  expect(verdict(bash('rm a.js'), { cwd: box.path(inCodex) })).toBe('pass');
});
