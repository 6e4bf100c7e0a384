// After a change of wording, --update rewrites the report in the README.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE, sandbox } from './support/sandbox.ts';
import { terminal } from './support/terminal.ts';

const README = join(PACKAGE, 'README.md');

const SETTINGS = `{
  "permissions": { "deny": ["Write(secrets/**)"] },
  "hooks": {
    "PreToolUse": [
      { "matcher": "bash", "hooks": [{ "type": "command", "command": "echo checked" }] }
    ]
  }
}
`;

test("the README's report is what doctor prints", async () => {
  const box = sandbox({ 'home/app/.claude/settings.json': SETTINGS });
  box.git('init --quiet --template=', 'home/app');
  const session = terminal(box, ['doctor', '--project'], { cwd: 'home/app', rows: 24 });
  expect(await session.exit()).toBe(1);
  const [findings] = session.screen().split('\n\n');
  const page = readFileSync(README, 'utf8').replace(
    /(?<=^\$ dotrig doctor --project\n)[^]*?(?=^```)/m,
    () => `${findings}\n…\n`,
  );
  await expect(page).toMatchFileSnapshot(README);
});
