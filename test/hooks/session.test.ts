import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { notifiersFor } from '../../installer/hooks/notification.ts';
import { readUserOptions } from '../../installer/options/hooks.ts';
import { sandbox } from '../support/sandbox.ts';
import { recorder, runHook } from './hook.ts';

const CONFIG = 'home/.config/dotrig/config.toml';
const SILENCE = { code: 0, stdout: '', stderr: '' };

function committed(files, message = 'Start') {
  const box = sandbox(files);
  box.git('add .');
  box.git(['commit', '--allow-empty', '-m', message]);
  return box;
}

describe('inject-context', () => {
  const start = (box, options?) => runHook(box, 'inject-context', { hook_event_name: 'SessionStart' }, options);

  test('names the branch, the stack, the last commits and the changed files', () => {
    const box = committed({ 'repo/package.json': '{}', 'repo/pnpm-lock.yaml': '', 'repo/src/a.js': '' });
    box.write({ 'repo/src/a.js': 'changed', 'repo/新.txt': '' });
    expect(start(box, { cwd: 'repo/src' }).stdout).toBe(
      `Git branch: main\nStack: Node.js, pnpm\nLast commits:\n  ${box.git('log --format=%h')} Start\n` +
        'Changed files (2):\n  M src/a.js\n  ?? 新.txt\n',
    );
  });

  test('does not list the files of a home that is kept in git from a folder below it', () => {
    const box = sandbox({ 'home/notes/a.md': '', 'home/private.md': '' });
    box.git('init --quiet --initial-branch=main', 'home');
    expect(start(box, { cwd: 'home/notes' }).stdout).toBe('Git branch: main\n');
  });

  test('tells Claude Code only the stack, as it has the rest', () => {
    const box = committed({ 'repo/go.mod': '' });
    expect(start(box, { env: { CLAUDE_PROJECT_DIR: box.repo } }).stdout).toBe('Stack: Go\n');
  });

  test('leaves no note behind a purge', () => {
    const box = sandbox();
    box.dotrig('install --yes');
    runHook(box, 'inject-context', { session_id: 'one' });
    expect(box.exists('home/.local/state/dotrig/sessions/one.json')).toBe(true);
    box.dotrig('uninstall --yes --purge');
    expect(box.exists('home/.local')).toBe(false);
  });

  test('counts an untracked folder as one change, and follows status.showUntrackedFiles', () => {
    const box = sandbox({ 'repo/vendor/a.js': '', 'repo/vendor/b.js': '', 'repo/zz.ts': '' });
    expect(start(box).stdout).toContain('Changed files (2):\n  ?? vendor/\n  ?? zz.ts\n');
    box.git('config status.showUntrackedFiles no');
    expect(start(box).stdout).toContain('Changed files: none');
  });

  test('copes with a repository that has no commits, and is quiet outside one', () => {
    expect(start(sandbox()).stdout).toBe('Git branch: main\nChanged files: none\n');
    expect(start(sandbox({}, { git: false }))).toMatchObject(SILENCE);
    expect(start(sandbox({ 'repo/.git': 'gitdir: ../gone\n' }, { git: false }))).toMatchObject(SILENCE);
  });

  test('stays under 1 KB, without control characters', () => {
    const box = committed({}, `\u001b[2J${'長'.repeat(500)}`);
    for (let index = 0; index < 50; index++) box.write({ [`repo/${'長'.repeat(70)}${index}`]: '' });
    const { stdout } = start(box);
    expect(stdout).toContain('Changed files (50)');
    expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(1000);
    expect(stdout).not.toContain('\u001b');
  });

  test("writes nothing, and runs no program that the repository's config names", () => {
    const box = committed({
      'repo/.gitattributes': 'a filter=x=y\nb filter=z\n',
      'repo/a': 'a',
      'repo/b': 'b',
      spy: recorder,
    });
    for (const key of ['core.fsmonitor', 'filter.x=y.clean', 'filter.z.process'])
      box.git(['config', key, box.path('spy')]);
    box.git('config filter.x=y.required true');
    for (const name of ['repo/a', 'repo/b']) utimesSync(box.path(name), 1, 1);
    const before = box.snapshot('.', { times: true });

    expect(start(box).stdout).toContain('Changed files: none');
    expect(box.snapshot('.', { times: true })).toEqual(before);
    box.spawn('git', ['status']);
    expect(box.exists('spy.log')).toBe(true);
  });

  test('brings a broken option to light', () => {
    expect(start(sandbox({ [CONFIG]: '\n[guard' })).stdout).toContain('~/.config/dotrig/config.toml:2');
    expect(start(sandbox({ [CONFIG]: '[guard]\nallow_rules = ["volumes"]' })).stdout).toContain('volumes');
  });
});

describe('the status line', () => {
  const line = (box, payload, options?) => runHook(box, 'statusline', payload, options).stdout;

  test.each([
    [
      { model: { display_name: 'Opus' }, context_window: { used_percentage: 41.6 }, cost: { total_cost_usd: 1.234 } },
      'Opus · repo · main · 42% context · $1.23',
    ],
    [
      { context_window: { context_window_size: 200, current_usage: { input_tokens: 20 } } },
      'repo · main · 10% context',
    ],
    [{ model: null, context_window: { used_percentage: null, current_usage: null }, cost: 'free' }, 'repo · main'],
    [{ model: { id: 'a\u001b[31m\nb' } }, 'a\\u001b[31m b · repo · main'],
    ['', 'repo · main'],
    ['{"model":', 'repo · main'],
  ])('for %j', (payload, expected) => {
    expect(line(sandbox(), payload)).toBe(`${expected}\n`);
  });

  test('knows a linked work tree, a detached HEAD and a folder outside git', () => {
    const box = committed({});
    box.git('worktree add -b $(x) ../tree');
    box.git('checkout --detach');
    expect(line(box, {}, { cwd: 'tree' })).toBe('tree · $(x)\n');
    expect(line(box, {})).toBe(`repo · detached at ${box.git('rev-parse --short=7 HEAD')}\n`);
    expect(line(box, {}, { cwd: 'home' })).toBe('~\n');
  });
});

describe('notify', () => {
  function shown(payload, env, files = {}) {
    const box = sandbox({ 'bin/notify-send': recorder, 'bin/osascript': recorder, ...files });
    const result = runHook(box, 'notify', payload, { env: { PATH: `${box.path('bin')}:${box.env().PATH}`, ...env } });
    expect(result).toMatchObject(SILENCE);
    const log = ['bin/notify-send.log', 'bin/osascript.log'].find(box.exists);
    return log && box.read(log).trimEnd().split('\n').slice(-2);
  }
  const desktop = { DISPLAY: ':0' };
  const stop = { hook_event_name: 'Stop' };

  test('names the client and the folder, and passes the message as text', () => {
    const message = '-u "$(x)"\nnext';
    expect(shown({ hook_event_name: 'Notification', message }, desktop)).toEqual([
      'Claude Code: repo',
      '-u "$(x)" next',
    ]);
    expect(shown({ ...stop, turn_id: '1', last_assistant_message: null }, desktop)).toEqual([
      'Codex: repo',
      'Finished',
    ]);
  });

  test('is silent without a desktop, without input, and when switched off', () => {
    expect(shown(stop, { SSH_CONNECTION: 'remote' })).toBeUndefined();
    expect(shown('', desktop)).toBeUndefined();
    expect(shown(stop, desktop, { [CONFIG]: '[notify]\nenabled = false' })).toBeUndefined();
  });

  const ago = (seconds) => new Date(Date.now() - seconds * 1000).toISOString();
  test.each([
    ['a short turn', stop, 0, '', false],
    ['a long turn', stop, 600, '', true],
    ['a long turn below the threshold', stop, 600, 'min_seconds = 3600', false],
    ['a short turn without a threshold', stop, 0, 'min_seconds = 0', true],
    ['a turn of unknown length', { ...stop, prompt_id: 'third' }, 0, '', true],
    ['a question in a short turn', { hook_event_name: 'Notification' }, 0, '', true],
  ])('for %s', (_name, payload, seconds, option, isShown) => {
    const rows = [
      { promptId: 'first', timestamp: ago(9000) },
      { promptId: 'second' },
      { promptId: 'second', timestamp: ago(seconds) },
      { promptId: 'second', timestamp: ago(0) },
    ];
    const files = {
      'repo/log': rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
      [CONFIG]: `[notify]\n${option}`,
    };
    expect(shown({ prompt_id: 'second', transcript_path: 'log', ...payload }, desktop, files) !== undefined).toBe(
      isShown,
    );
  });

  test.each(['"30"', '-1', 'nan'])('a threshold of %s is reported', (value) => {
    const box = sandbox({ [CONFIG]: `[notify]\nmin_seconds = ${value}` });
    expect(readUserOptions(box.path(CONFIG))).toMatchObject({
      options: { notify: { min_seconds: 30 } },
      problems: [{ message: 'notify.min_seconds must be a number, 0 or more' }],
    });
  });

  test('keeps the text out of AppleScript, PowerShell and markup', () => {
    const text = { title: '" & TITLE', body: "'; <b>BODY\\n" };
    const [mac] = notifiersFor('darwin', {}, text);
    expect(mac.args.filter((word) => /TITLE|BODY/.test(word))).toEqual([text.title, text.body]);
    const [windows, linux] = notifiersFor('linux', { WSL_DISTRO_NAME: 'Debian', WSLENV: 'A', ...desktop }, text);
    expect(windows.args.join(' ')).not.toContain(text.body);
    expect(windows.env).toEqual({
      WSLENV: 'A:DOTRIG_TITLE:DOTRIG_BODY',
      DOTRIG_TITLE: text.title,
      DOTRIG_BODY: text.body,
    });
    expect(linux.args.at(-1)).toBe("'; &lt;b&gt;BODY\\\\n");
  });
});
