// stored-baseline.json is what the first dotrig with baselines (commit 726136a) wrote for PROJECT. Never write it again:
// teams have committed such files, and every later version has to accept the same findings, however it words them.
import { expect, test } from 'vitest';
import { found, ofSize } from '../memory/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { group, markdown, script } from './cases/build.ts';
import stored from './stored-baseline.json' with { type: 'json' };

const CHECK = 'doctor --project --strict --baseline known.json';
const DENIED = ['Write(.env)', 'Write(secrets/**)', 'Bash(git push:* --force)', 'Bassh(rm *)', 'bash'];

const settings = (deny) => ({
  json: {
    modle: 'opus',
    model: 'sonet',
    allowedTools: ['Bash'],
    env: { PATH: '$PATH:./bin' },
    plansDirectory: '~/plans',
    permissions: { deny, allow: ['Edit', 'Bash(npm test)'], ask: ['Bash(npm *)'] },
    hooks: {
      pretooluse: [group({ command: 'true' })],
      PreToolUse: [
        group({ command: './guard.sh' }, 'Bash'),
        group({ command: 'sh ./guard.sh' }, 'Bash'),
        group({ command: './gone.sh', timeout: 60_000 }, 'Edt'),
        group({ command: 'echo $TOOL_INPUT', if: 'Bash(a) || Bash(b)' }),
      ],
    },
  },
});

const PROJECT = {
  'repo/CLAUDE.md': '@docs/a.md\n\n@docs/b.md\n\n@logo.png\n',
  'repo/logo.png': 'x',
  'repo/AGENTS.md': ofSize(40_000),
  'repo/guard.sh': script('#!/bin/sh\necho blocked\nexit 1\n', '644'),
  'repo/.claudeignore': 'dist/\n',
  'repo/.claude/settings.json': settings(DENIED),
  'repo/.claude/hooks.json': '{ "hooks": 1 }',
  'repo/.claude/rules/api.md': markdown('paths: ["./src/**"]'),
  'repo/.claude/rules/web.md': markdown('globs: web/**'),
  'repo/.claude/agents/review.md': markdown('name: review\ndescription: Reviews.\ntools: Reed, Bassh'),
  'repo/.claude/agents/plan.md': markdown('name: plan'),
  'repo/.claude/commands/help.md': markdown('description: Fix #1\nargument-hint: ID', 'Fix $1. !`touch a`'),
  'repo/.claude/skills/flat.md': markdown('description: Flat.'),
  'repo/.claude/skills/pdf/SKILL.md': markdown(`description: ${'Long. '.repeat(400)}`, 'Run `python scripts/fill.py`.'),
  'repo/.agents/skills/ship/SKILL.md': markdown('name: ship\ndescription: Ships.', 'Ship $ARGUMENTS.'),
  'repo/.mcp.json': {
    json: {
      mcpServers: {
        a: { command: 'npx -y server' },
        b: { url: 'https://example.com/mcp' },
        c: { command: 'node', args: ['${workspaceFolder}/x'], disabled: true },
      },
    },
  },
  'repo/.codex/config.toml': '[mcp_servers.a]\ncommand = "a"\nenv = { KEY = "${KEY}" }\nmodel = "x"\n',
  'repo/.codex/rules/team.rules': 'prefix_rule(pattern = ["git push"], decision = "forbidden")\n',
  'repo/packages/web/AGENTS.md': '@notes.md\n',
  'repo/packages/web/notes.md': 'Notes.\n',
};

/** Other sentences around the same names, and one name that the real message lacks. */
function reworded(message) {
  const names = message.match(/`[^`]*`|"[^"]*"|\S*[/@]\S*/g) ?? [];
  return `Something is wrong with ${names.reverse().join(' and ').replaceAll('`', '"')}. See \`dotrig frobnicate\`.`;
}

const withMessages = (reword) => ({
  ...stored,
  findings: stored.findings.map((entry) => ({ ...entry, message: reword(entry.message) })),
});

test.each([
  ['as it was written', stored],
  ['with every message reworded', withMessages(reworded)],
])('the stored baseline, %s, accepts its findings and no others', (_name, json) => {
  const box = sandbox({ ...PROJECT, 'repo/known.json': { json } });
  expect(box.report(CHECK)).toMatchObject({ findings: [], baseline: { known: stored.findings.length, fixed: 0 } });

  box.write({
    // A further fault of a known kind, above the known ones.
    'repo/.claude/settings.json': settings(['Write(id_rsa)', ...DENIED]),
    // One fault is fixed, and another of its kind is made.
    'repo/CLAUDE.md': '@docs/c.md\n\n@docs/b.md\n\n@logo.png\n',
  });
  const report = box.report(CHECK);
  expect(found(box, report).map((line) => line.replace(/:\d+$/, ''))).toEqual([
    'permission-path-tool repo/.claude/settings.json',
    'import-missing repo/CLAUDE.md',
  ]);
  expect(report.findings.map(({ message }) => message).join()).toMatch(/id_rsa.*docs\/c\.md/);
  expect(report).toMatchObject({ code: 1, baseline: { fixed: 1 } });
});

test('an entry accepts one finding of its file and code even if the two messages share nothing', () => {
  const box = sandbox({ ...PROJECT, 'repo/known.json': { json: withMessages(() => 'Broken.') } });
  box.write({ 'repo/.claude/settings.json': settings([...DENIED, 'Write(id_rsa)']) });
  expect(box.report(CHECK).findings).toMatchObject([{ message: expect.stringContaining('id_rsa') }]);
});
