import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codexPatch } from '../../installer/clients/driver/codex.ts';
import { patchText, recorder } from '../hooks/hook.ts';
import { claude, codex } from '../support/clients.ts';
import { succeed } from '../support/homes.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

const OLD = 'const b = 1;';
const NEW = 'const b   =  2';

/** Each runs one turn, in which OLD becomes NEW in the named files. */
const TURNS = {
  claude: (box, names, env) =>
    claude(box, {
      env,
      args: ['--permission-mode', 'acceptEdits'],
      calls: names.flatMap((name) => [
        { name: 'Read', input: { file_path: box.path('repo', name) } },
        { name: 'Edit', input: { file_path: box.path('repo', name), old_string: OLD, new_string: NEW } },
      ]),
    }),
  codex: (box, names, env) =>
    codex(box, {
      env,
      args: ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'],
      calls: names.map((name) => codexPatch(patchText(`*** Update File: ${name}`, '@@', `-${OLD}`, `+${NEW}`))),
    }),
};

describe.each(Object.entries(TURNS))('%s', (client, turn) => {
  function installed(files) {
    const box = sandbox(files);
    succeed(box, `install --yes --client ${client}`);
    return box;
  }

  test('an edit is formatted only in a file that was formatted', async () => {
    const box = installed({
      'repo/.prettierrc': '{ "endOfLine": "auto" }',
      'repo/node_modules/.bin/prettier': { link: join(PACKAGE, 'node_modules/.bin/prettier') },
      'repo/tidy.js': `const a = 1;\n${OLD}\n`,
      'repo/crlf.js': `const a = 1;\r\n${OLD}\r\n`,
      'repo/untidy.js': `const a   =  1\n${OLD}\n`,
    });
    const names = ['tidy.js', 'crlf.js', 'untidy.js'];
    await turn(box, names, {});
    expect(names.map((name) => box.read(`repo/${name}`))).toEqual([
      'const a = 1;\nconst b = 2;\n',
      'const a = 1;\r\nconst b = 2;\r\n',
      `const a   =  1\n${NEW}\n`,
    ]);
  });

  test.each([
    [3600, false],
    [0.001, true],
  ])('with a threshold of %s seconds, a notification: %s', async (seconds, isShown) => {
    const box = installed({
      'bin/notify-send': recorder,
      'bin/osascript': recorder,
      'home/.config/dotrig/config.toml': `[notify]\nmin_seconds = ${seconds}\n`,
    });
    await turn(box, [], { DISPLAY: ':0', PATH: `${box.path('bin')}:${box.env().PATH}` });
    expect(['bin/notify-send.log', 'bin/osascript.log'].some(box.exists)).toBe(isShown);
  });
});
