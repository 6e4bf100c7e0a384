import { expect, test } from 'vitest';
import { sandbox } from './support/sandbox.ts';

test('a process inherits nothing, and finds no client on PATH', () => {
  const box = sandbox();
  const names = box.spawn('env', []).stdout.match(/^\w+/gm);
  expect(names.sort()).toEqual(['GIT_CONFIG_NOSYSTEM', 'HOME', 'LANG', 'PATH']);
  expect(box.spawn('sh', ['-c', 'command -v claude || command -v codex']).stdout).toBe('');
});

test.each(['HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'XDG_STATE_HOME'])('%s cannot point outside', (name) => {
  expect(() => sandbox().env({ [name]: '/elsewhere' })).toThrow('leaves the sandbox');
});
