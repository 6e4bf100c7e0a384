import { expect, test } from 'vitest';
import { hookGroup, skill } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { problems } from './support.ts';

const HEX = '0a1b2c3d'.repeat(4);

test.each(['3f2b8c1e-7a4d-4e9b-b6c5-1d0e9f8a7b62', 'Summer2024!x'])('%s is masked for its place alone', (secret) => {
  const box = sandbox({
    'home/.claude/settings.json': {
      json: {
        env: { NOTION: secret, LOGIN: `me:${HEX}`, EDITOR: 'vi' },
        apiKeyHelper: `echo ${secret}`,
        hooks: { Stop: [hookGroup(`curl https://example.com/${HEX}`)] },
      },
    },
    'home/.codex/config.toml': `[mcp_servers.a]\nbearer_token_env_var = "${secret}"\nurl = "https://example.com/${HEX}/mcp"\nheaders = { X-Exa = '${secret}' }\n[mcp_servers.b]\nenv = { NOTION = "${secret}" }\nargs = ["srv", "${secret}"]\ncommand = "true"\n`,
  });
  const commands = [
    'explain env',
    'explain apiKeyHelper',
    'explain hooks',
    'explain mcp_servers --client codex --json',
    'doctor --fix --dry-run',
  ];
  const output = commands.map((command) => box.dotrig(command).output).join('');
  expect(output).toMatch(/"vi"[^]*"srv"[^]*http_headers/);
  for (const hidden of [secret, HEX]) expect(output).not.toContain(hidden);
});

test.each([
  [
    'a value that would stop Codex',
    'home/.codex/config.toml',
    '[mcp_servers.a]\nurl = "https://example.com"\nheaders = { A = 1 }\n',
  ],
  [
    'a server that was meant to be off',
    'repo/.mcp.json',
    '{"mcpServers":{"a":{"type":"streamableHttp","url":"https://example.com","disabled":true}}}',
  ],
])('--fix does not bring to life %s', (_name, path, text) => {
  const box = sandbox({ [path]: text });
  expect(box.dotrig('doctor --fix --yes').stdout).toContain('Nothing to fix');
  expect([box.read(path), problems(box.report('doctor')).length > 0]).toEqual([text, true]);
});

test.each(['It costs $1–$5 a day.', 'A hook:\n```json\n{ "command": "bash ~/.claude/hooks/validate.sh" }\n```'])(
  'a skill may say %j',
  (body) => {
    expect(problems(sandbox({ 'home/.claude/skills/a/SKILL.md': skill('a', body) }).report('doctor'))).toEqual([]);
  },
);
