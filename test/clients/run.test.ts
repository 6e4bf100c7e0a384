import { expect, test } from 'vitest';
import { marksIn } from '../memory/layouts.ts';
import { scoped } from '../memory/support.ts';
import { claude, pathWithClients } from '../support/clients.ts';
import { CLI, sandbox } from '../support/sandbox.ts';

const LAYOUT = {
  'repo/CLAUDE.md': 'MARK(root)',
  'repo/api/CLAUDE.md': 'MARK(nested)',
  'repo/web/.claude/rules/r.md': scoped('*.ts', 'MARK(scoped) @../../style.md'),
  'repo/web/style.md': 'MARK(import)',
  'repo/web/x.ts': 'x\n',
  'repo/leak/CLAUDE.md': { link: '../../out.md' },
  'out.md': 'MARK(outside)',
  'repo/.claude/settings.json': {
    json: { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo "MARK(hook)"' }] }] } },
  },
};

async function marksByRequest(flags) {
  const box = sandbox(LAYOUT);
  const run = await claude(box, {
    command: [process.execPath, CLI, 'run', ...flags, '--'],
    env: { PATH: pathWithClients(box) },
    calls: [{ name: 'Read', input: { file_path: box.path('repo/web/x.ts') } }],
  });
  expect(run.code, run.stderr).toBe(0);
  expect(run.stderr).toContain('leak/CLAUDE.md');
  return run.requests.map((request) => marksIn(JSON.stringify(request)));
}

test("a pinned run starts with the nested memory, and never sees the project's settings or a scoped rule", async () => {
  const marks = ['import', 'nested', 'root'];
  expect(await marksByRequest(['--pin'])).toEqual([marks, marks]);
});

test('a plain run starts with the nested memory too, once, and keeps the settings and rules', async () => {
  const marks = ['hook', 'import', 'nested', 'root'];
  expect(await marksByRequest([])).toEqual([marks, [...marks, 'scoped']]);
});
