import { utimesSync } from 'node:fs';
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

  test.each([
    ['rm src/*.js', /src\/a\.js, src\/b\.js and the untracked src\/new\.js/],
    ['git restore src/a.js src/b.js', /src\/a\.js, src\/b\.js/],
    ['git clean -fdx', /untracked notes.* ignored data in api\/\.env, and more.*Name the build folders/],
    ['rm src/a.js src/b.js src/new.js notes/new.md; dropdb app', /and 1 more of that kind; and destroy a database/],
  ])('the question about %j names its losses', (command, losses) => {
    expect(answer(bash(command), CLAUDE)[2]).toMatch(losses);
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
  const files = { '.gitattributes': '*.js filter=x\n', 'a.js': 'a\n' };
  const { box } = project({ ...files, '.gitmodules': '[submodule "sub"]\n\tpath = sub\n\turl = ./sub\n' });
  box.write(below(`${APP}/sub`, files));
  for (const folder of [`${APP}/sub`, APP]) commitAll(box, folder);
  box.write({ spy: recorder });
  const spy = box.path('spy');
  box.write({
    included: `[core]\nfsmonitor = ${spy}\n[filter "x"]\nclean = ${spy}\nprocess = ${spy}\nrequired = true\n`,
  });
  for (const folder of [`${APP}/sub`, APP]) {
    box.git(['config', 'include.path', box.path('included')], folder);
    utimesSync(box.path(folder, 'a.js'), 1, 1);
  }
  runHook(box, 'inject-context', { session_id: 'one' }, { cwd: APP });
  expect(box.exists('spy.log')).toBe(false);
  const before = box.snapshot('.', { times: true });
  expect(
    runHook(
      box,
      'protect-paths',
      bash('git reset --hard; rm a.js sub/a.js; git submodule deinit -f sub; git stash drop'),
      { cwd: APP },
    ).code,
  ).toBe(0);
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
