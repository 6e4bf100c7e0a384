import { expect, test } from 'vitest';
import { skill } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';
import { explain, LOCAL, USER } from './support.ts';

const STATE = 'home/.claude.json';
const box = sandbox({
  [USER]: {
    json: {
      permissions: { allow: ['mcp__off', 'mcp__notes'] },
      mcpServers: { lost: { command: 'x' } },
      skillOverrides: { 'kit:pdf': 'off', pdf: 'off', own: 'off' },
    },
  },
  [LOCAL]: { json: { disabledMcpjsonServers: ['off'] } },
  [STATE]: {
    json: { mcpServers: { notes: { command: 'user' }, 'a.b': { command: 'x', env: { TOKEN: 'swordfish' } } } },
  },
  'repo/.mcp.json': {
    json: { mcpServers: { notes: { command: 'project' }, off: { command: 'x' }, broken: { type: 'http' } } },
  },
  'home/.claude/skills/own/SKILL.md': skill('own'),
  'home/.claude/skills/kit/.claude-plugin/plugin.json': { json: { name: 'kit' } },
  'home/.claude/skills/kit/skills/pdf/SKILL.md': skill('pdf'),
  'home/.codex/config.toml': '[mcp_servers.my-db]\ncommand = "x"\nenabled = false\n',
});

test('mcpServers holds the servers of every file, and says why the others are not used', () => {
  const report = box.report('explain mcpServers');
  expect(report.value).toEqual({
    notes: { command: 'project' },
    'a.b': { command: 'x', env: { TOKEN: '[redacted]' } },
  });
  const whyOf = (name) => report.others.find(({ value }) => name in value).why;
  expect(['off', 'broken', 'notes', 'lost'].map(whyOf).join('\n')).toMatch(
    /disabledMcpjson.*\n.*rejects.*\n.*wins\n.*settings file/,
  );
});

test.each([
  ['mcpServers.notes.command', { value: 'project', level: 'project', others: [{ value: 'user' }] }],
  ['mcpServers.a.b.env.TOKEN', { value: '[redacted]', path: box.path(STATE) }],
  ['mcpServers.off', { value: null }],
  ['mcpServers.ntoes', { value: null, notes: [expect.stringContaining('Did you mean `notes`')] }],
  [
    'mcp__off__find',
    { outcome: 'unavailable', change: null, notes: [expect.stringContaining('disabledMcpjsonServers')] },
  ],
  ['mcp__broken__find', { outcome: 'unavailable' }],
  ['mcp__notes__find', { outcome: 'runs', notes: [] }],
  ['skillOverrides', { value: { own: 'off' }, others: [{ value: { 'kit:pdf': 'off' } }, { value: { pdf: 'off' } }] }],
  ['skillOverrides.kit:pdf', { value: null, others: [{ why: expect.stringContaining('plugin `kit`') }] }],
])('%s', async (question, expected) => {
  expect(await explain(box, question)).toMatchObject(expected);
});

test.each(['mcp__my-db__query', 'mcp__my_db__query'])('Codex lacks %s while its server is off', async (tool) => {
  expect((await explain(box, tool, 'codex')).outcome).toBe('unavailable');
});
