import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { add } from '../support/sources.ts';

const prompt = (name, fields, body = 'Work.') => `---\nname: ${name}\ndescription: D\n${fields}\n---\n${body}\n`;

const SERVERS = {
  plain: { command: 'serve', env: { KEY: '${KEY}', LEVEL: 'low' } },
  renamed: { command: 'serve', args: ['${DIR:-/srv}'], env: { KEY: '${TOKEN}' } },
  inUrl: { url: 'https://example.com/${TOKEN}' },
  inHeader: { url: 'https://example.com', headers: { Authorization: 'Token ${TOKEN}' } },
  streamed: { type: 'sse', url: 'https://example.com' },
};

const KIT = under('theirs/claude', {
  'agents/denied.md': prompt('denied', 'disallowedTools: Write, Edit\nmodel: haiku\neffort: high\nmaxTurns: 3'),
  'agents/offline.md': prompt('offline', 'disallowedTools: [WebFetch]\nmodel: inherit'),
  'agents/none.md': prompt('none', 'tools: []'),
  'agents/wild.md': prompt('wild', 'tools: Read, Bash(git *), mcp__notes__*'),
  'skills/deploy/SKILL.md': prompt(
    'deploy',
    'disable-model-invocation: true\ncontext: fork',
    'Run ${CLAUDE_SKILL_DIR}/go.sh',
  ),
  'skills/deploy/go.sh': 'MARK_SCRIPT',
  'skills/deploy/agents/openai.yaml': 'interface:\n  display_name: Deploy\n',
  'mcp.json': { json: { mcpServers: SERVERS } },
});

test.each(['add ../theirs', 'install --no-builtin --from ../theirs'])(
  '%s keeps limits and meaning for Codex, or names the loss',
  (command) => {
    const box = sandbox(KIT);
    const { stdout } = succeed(box, `${command} --yes`);
    const [denied, offline, wild] = ['denied', 'offline', 'wild'].map((name) =>
      parse(box.read(`home/.codex/agents/${name}.toml`)),
    );
    expect(denied).toMatchObject({
      model_reasoning_effort: 'high',
      developer_instructions: expect.stringContaining('read-only'),
    });
    expect(offline.developer_instructions).toBe('Work.\n\nDo not do what these tools of Claude Code do: WebFetch.');
    expect(wild.developer_instructions).toContain('read-only');
    expect(box.read('home/.codex/agents/none.toml')).toContain('read-only');

    expect(box.read('home/.agents/skills/deploy/agents/openai.yaml')).toBe(
      'interface:\n  display_name: Deploy\npolicy:\n  allow_implicit_invocation: false\n',
    );
    expect(box.read(/Run (.*)/.exec(box.read('home/.agents/skills/deploy/SKILL.md'))[1])).toBe('MARK_SCRIPT');
    expect(parse(box.read('home/.codex/config.toml')).mcp_servers).toEqual({
      plain: { command: 'serve', env_vars: ['KEY'], env: { LEVEL: 'low' } },
      renamed: {
        command: 'sh',
        args: ['-c', 'KEY="${TOKEN}" exec \'serve\' "${DIR:-"/srv"}"'],
        env_vars: ['TOKEN', 'DIR'],
      },
    });
    for (const name of ['inUrl', 'inHeader', 'streamed'])
      expect(stdout).toContain(`Codex does not get the MCP server ${name}`);
    expect(stdout.match(/(?<=^ {2})Codex (ignores|does not enforce).*/gm)).toEqual([
      'Codex does not enforce the limits on tools of agents/denied, agents/offline, agents/wild.',
      'Codex ignores the `maxTurns` of agents/denied.',
      'Codex ignores the `context` of skills/deploy.',
    ]);
    expect(succeed(box, 'install --yes').stdout).not.toContain('install-conversion');
  },
);

test.each(['yes', '"True"', '1'])("`disable-model-invocation: %s` keeps a skill from Codex's model too", (value) => {
  const box = sandbox({ 'theirs/skills/wipe/SKILL.md': prompt('wipe', `disable-model-invocation: ${value}`) });
  add(box, '../theirs');
  expect(box.read('home/.agents/skills/wipe/agents/openai.yaml')).toContain('allow_implicit_invocation: false');
});

test("a source's command with arguments by position tells Codex's model what they stand for", () => {
  const box = sandbox({ 'theirs/commands/fix.md': 'Fix issue $0 by $1.\n' });
  expect(add(box, '../theirs').stdout).toMatch(/to fill in arguments.*commands\/fix/);
  expect(box.read('home/.agents/skills/fix/SKILL.md')).toMatch(
    /description: "Fix issue[\s\S]*\$0 .* the first word.*\n\nFix issue \$0 by \$1/,
  );
});
