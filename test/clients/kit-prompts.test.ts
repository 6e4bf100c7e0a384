import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { claude, codex, occurrences } from '../support/clients.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';

function promptsIn(folder) {
  return readdirSync(join(PACKAGE, 'claude', folder)).map((file) => {
    const [, frontmatter, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(
      readFileSync(join(PACKAGE, 'claude', folder, file), 'utf8'),
    );
    return { name: basename(file, '.md'), fields: parse(frontmatter), body: body.trim() };
  });
}

const agents = promptsIn('agents');
const commands = promptsIn('commands');
const WRITERS = ['debugger', 'docs-writer'];

// Its repository has no commits and no remote.
let box;
beforeAll(() => {
  box = sandbox();
  expect(box.dotrig('install --yes --client claude')).toMatchObject({ code: 0 });
});

test('no command or agent takes the name of a built-in', async () => {
  const bare = sandbox();
  const { init } = await claude(bare);
  expect(init.agents).toContain('general-purpose');
  for (const { name } of agents) expect(init.agents).not.toContain(name);

  // The client's list leaves out aliases and interactive commands. Of an unknown name, it tells the model.
  const isBuiltIn = async (name) => {
    const [request] = (await claude(bare, { prompt: `/${name}` })).requests;
    return !request || occurrences(request, `/${name}, but no command with that name`) === 0;
  };
  for (const name of ['review', 'plan', 'vim']) expect(await isBuiltIn(name), name).toBe(true);
  for (const { name } of commands) expect(await isBuiltIn(name), name).toBe(false);
});

test("no command takes the name of one of Codex's own skills, and each reaches it", async () => {
  const home = sandbox();
  expect(home.dotrig('install --yes --client codex')).toMatchObject({ code: 0 });
  const { requests } = await codex(home, { prompt: commands.map(({ name }) => `$${name}`).join(' ') });
  const builtIn = readdirSync(home.path('home/.codex/skills/.system'));
  expect(builtIn).toContain('skill-creator');
  for (const { name, body } of commands) {
    expect(builtIn).not.toContain(name);
    expect(occurrences(requests[0], body.split('\n').at(-1)), name).toBe(1);
  }
});

test.each(commands)('/$name expands with its arguments', async ({ name, body }) => {
  const { requests } = await claude(box, { prompt: `/${name} the "login" form` });
  expect(occurrences(requests[0], body.replace('$ARGUMENTS', 'the "login" form'))).toBe(1);
});

test.each(agents)('$name is offered, and runs with its own tools and model', async ({ name, fields, body }) => {
  const input = { subagent_type: name, description: 'Check', prompt: 'Look around.', run_in_background: false };
  const { requests } = await claude(box, { calls: [{ name: 'Agent', input }] });
  expect(occurrences(requests[0], fields.description)).toBe(1);

  const delegated = requests.find((request) => occurrences(request.system, body) === 1);
  const tools = delegated.tools.map((tool) => tool.name);
  expect(tools.toSorted()).toEqual(fields.tools.split(', ').toSorted());
  expect(tools.includes('Edit') || tools.includes('Write')).toBe(WRITERS.includes(name));
  expect(delegated.model).toContain(`claude-${fields.model}-`);
});

test("the kit's output style is sent only when it is chosen", async () => {
  const [{ fields, body }] = promptsIn('output-styles');
  const chosen = await claude(box, { args: ['--settings', JSON.stringify({ outputStyle: fields.name })] });
  expect(occurrences(chosen.requests[0], body)).toBe(1);
  expect(occurrences((await claude(box)).requests[0], body)).toBe(0);
});
