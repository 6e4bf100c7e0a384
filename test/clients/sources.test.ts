import { expect, test } from 'vitest';
import { claude, codex, pathWithClients } from '../support/clients.ts';
import { agent, hookGroup, skill, succeed } from '../support/homes.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { add, manifest, marketplace, PLUGIN, publish, skillsAt } from '../support/sources.ts';

const found = (request, pattern) => (JSON.stringify(request).match(pattern) ?? []).sort();
const skillsOf = ({ requests }) => found(requests[0], /(?<=- )[\w:-]+(?=: \(file: r0)/g);
const prefixed = (names) => names.filter((name) => name.includes(':')).sort();

/** A server that writes down how it was started. */
const recorder = (box, more = {}) => ({
  command: 'sh',
  args: [box.path('record.sh'), ...(more.args ?? [])],
  env: more.env,
});
const RECORD = { 'record.sh': 'printf "%s\\n" "$@" "$RENAMED" > "$(dirname "$0")/started"\n' };

test.each([
  ['with a manifest', (files) => files],
  [
    'that its marketplace stands in for',
    ({ '.claude-plugin/plugin.json': _own, ...files }) => ({
      ...under('p', files),
      ...marketplace({ name: 'tools', source: './p' }),
    }),
  ],
])('a plugin %s stays a plugin in Claude Code, and Codex gets its parts', async (_name, layOut) => {
  const box = sandbox(RECORD);
  const server = { json: { notes: recorder(box, { args: ['${CLAUDE_PLUGIN_ROOT}/notes.md'] }) } };
  add(box, publish(box, 'source', layOut({ ...PLUGIN, '.mcp.json': server })));
  const startedWith = () => {
    const text = box.read(box.read('started').split('\n')[0]);
    box.remove('started');
    return text;
  };

  const { init, requests } = await claude(box, { prompt: '/tools:lint' });
  expect(init.plugin_errors).toBeUndefined();
  expect(prefixed([...init.slash_commands, ...init.agents])).toEqual([
    'tools:critic',
    'tools:git:sync',
    'tools:lint',
    'tools:plain',
  ]);
  expect(found(requests[0], /MARK_PLUGIN_HOOK/g)).toHaveLength(1);
  expect(box.read(found(requests[0], /(?<=MARK_lint: see )\S+notes.md/g)[0])).toBe('MARK_NOTES\n');
  expect(startedWith()).toBe('MARK_NOTES\n');

  const spawn = {
    type: 'function_call',
    namespace: 'collaboration',
    name: 'spawn_agent',
    arguments: JSON.stringify({ task_name: 'review', agent_type: 'tools:critic', fork_turns: 'none', message: 'Go' }),
  };
  const wait = { type: 'function_call', namespace: 'collaboration', name: 'wait_agent', arguments: '{}' };
  const turns = [spawn, wait];
  const calls = (request) => (JSON.stringify(request).includes('MARK_critic') ? undefined : turns.shift());
  const run = await codex(box, { prompt: '$tools:lint $tools:git-sync', args: ['--strict-config'], calls });
  expect(skillsOf(run)).toEqual(['tools:git-sync', 'tools:lint', 'tools:plain']);
  expect(found(run.requests, /MARK_(sync|critic)/g)).toEqual(expect.arrayContaining(['MARK_sync', 'MARK_critic']));
  expect(box.read(found(run.requests[0], /(?<=MARK_lint: see )\S+notes.md/g)[0])).toBe('MARK_NOTES\n');
  expect(startedWith()).toBe('MARK_NOTES\n');
  expect(box.report('doctor').findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test('plugins that list their parts have those parts and no others', async () => {
  const box = sandbox();
  const hooks = {
    hooks: { SessionStart: [hookGroup('echo MARK_LISTED_HOOK'), hookGroup('$CLAUDE_PROJECT_DIR/.claude/hooks/x.sh')] },
  };
  const files = {
    ...marketplace(
      { name: 'docs', source: './', strict: false, skills: ['./skills/pdf', './skills/office/xls'] },
      { name: 'team', source: './team' },
      { name: 'loose', source: './loose', agents: ['./people'], hooks: './wiring.json' },
      { name: 'solo', source: './solo' },
    ),
    ...skillsAt('skills/pdf', 'skills/office/xls', 'skills/unlisted', 'solo', 'team/more/deep', 'shared'),
    ...under('team', {
      ...manifest('team', { agents: ['./a.md'], skills: ['./more'], commands: { hi: { content: 'Hi' } } }),
      'a.md': agent('a'),
      'agents/no.md': agent('no'),
    }),
    ...under('loose', {
      'people/b.md': agent('b'),
      'wiring.json': { json: hooks },
      'skills/shared': { link: '../../shared' },
      'commands/c.md': { link: '../../team/a.md' },
    }),
  };
  add(box, publish(box, 'market', files));
  const prompts = ['docs:pdf', 'docs:xls', 'loose:c', 'loose:shared', 'solo:solo', 'team:deep', 'team:hi'];
  const { init, requests } = await claude(box);
  expect(init.plugin_errors).toBeUndefined();
  expect([prefixed(init.slash_commands), prefixed(init.agents)]).toEqual([prompts, ['loose:b', 'team:a']]);
  expect(found(requests[0], /MARK_LISTED_HOOK/g)).toHaveLength(1);
  const run = await codex(box);
  expect(skillsOf(run)).toEqual(prompts);
  expect(found(run.requests[0], /(?<=\\n)\w+:\w+(?=: \{\\n)/g)).toEqual(['loose:b', 'team:a']);
  expect(box.report('doctor').findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test('Codex keeps what a skill and a server mean', async () => {
  const box = sandbox(RECORD);
  const manual = (name, value = 'true') =>
    `---\nname: ${name}\ndescription: Risky\ndisable-model-invocation: ${value}\n---\nMARK_${name}\n`;
  const server = recorder(box, {
    args: ['--key=${TOKEN}', '${UNSET:-a "b" $c}', "it's $(text)"],
    env: { RENAMED: 'Bearer ${TOKEN}' },
  });
  const files = under('claude', {
    'skills/deploy/SKILL.md': manual('deploy'),
    'skills/wipe/SKILL.md': manual('wipe'),
    'skills/drop/SKILL.md': manual('drop', 'yes'),
    'skills/wipe/agents/openai.yaml': 'interface:\n  display_name: Wipe\n',
    'skills/saved/SKILL.md': `\uFEFF${skill('saved').replaceAll('\n', '\r\n')}`,
    'skills/bare/SKILL.md': 'Just text.\n',
    'mcp.json': { json: { mcpServers: { notes: server } } },
  });
  add(box, publish(box, 'team', files));
  const env = { TOKEN: 'se cret' };
  expect(JSON.stringify((await claude(box, { env })).requests)).not.toContain('Risky');
  const inClaude = box.read('started');
  expect(inClaude).toBe('--key=se cret\na "b" $c\nit\'s $(text)\nBearer se cret\n');
  box.remove('started');
  const run = await codex(box, { env, prompt: '$deploy', args: ['--strict-config'] });
  expect(skillsOf(run)).toEqual(['bare', 'saved']);
  expect(found(run.requests[0], /MARK_\w+/g)).toEqual(['MARK_deploy']);
  expect(box.read('started')).toBe(inClaude);
});

test('a second CODEX_HOME has its skills, and the first does not see them', async () => {
  const box = sandbox({ 'home/work': { folder: true } });
  const env = { CODEX_HOME: box.path('home/work') };
  succeed(box, ['add', publish(box, 'skills', skillsAt('pdf')), '--yes', '--client', 'codex'], { env });
  succeed(box, 'install --yes --builtin --client codex', { env });
  const listed = async (options) =>
    found((await codex(box, options)).requests[0], /(?<=- )(pdf|bootstrap-agent-config)(?=: )/g);
  expect([await listed({ env }), await listed({})]).toEqual([['bootstrap-agent-config', 'pdf'], []]);
});

test("doctor --live passes with a source's plugin, and runs none of its hooks", () => {
  const box = sandbox();
  const hooks = { json: { hooks: { SessionStart: [hookGroup(`touch '${box.path('ran')}'`)] } } };
  add(box, publish(box, 'tools', { ...PLUGIN, 'hooks/hooks.json': hooks }));
  const { code, output } = box.dotrig('doctor --live', { env: { PATH: pathWithClients(box) } });
  expect(output).toMatch(/Claude Code, live: passed[\s\S]*Codex, live: passed[\s\S]*tools:plain/);
  expect([code, box.exists('ran')]).toEqual([0, false]);
});
