import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { oneIn } from './support/sweeps.ts';

const ENTRIES = [['.'], [''], ['bin'], ['{repo}/bin']];

oneIn(4, test).each(ENTRIES)('no command runs a program of the repository when PATH starts with "%s"', (entry) => {
  const box = sandbox({
    'repo/package.json': '{"workspaces":["a"]}',
    'repo/a/package.json': '{}',
    'home/.claude/CLAUDE.md': 'Mine.\n',
  });
  const script = { text: `#!/bin/sh\necho "$0" >> '${box.path('ran')}'\n`, mode: '755' };
  for (const name of ['git', 'ps', 'claude', 'codex', 'sh'])
    box.write({ [`repo/${name}`]: script, [`repo/bin/${name}`]: script });
  const env = { PATH: `${entry.replace('{repo}', box.repo)}:${box.env().PATH}` };
  for (const command of ['bootstrap --dry-run', 'doctor', 'adopt ../kit --yes']) {
    const { code, output } = box.dotrig(command, { env });
    expect([code, box.exists('ran') && box.read('ran')], output).toEqual([0, false]);
  }
  const hook = box.spawn(join(PACKAGE, 'claude/hooks/inject-context.sh'), [], {
    env,
    input: JSON.stringify({ cwd: box.repo }),
  });
  expect([hook.stdout, box.exists('ran')]).toEqual([expect.stringContaining('package.json'), false]);
});
