// Which of several MCP servers with one name Claude Code starts.

import { expect, test } from 'vitest';
import { explain, LOCAL } from '../explain/support.ts';
import { claude } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

test('Claude Code starts the servers that explain calls in force', async () => {
  const box = sandbox({ [LOCAL]: { json: { disabledMcpjsonServers: ['c', 'd'] } } });
  const servers = (scope, names) => ({
    mcpServers: Object.fromEntries(
      names.split('').map((name) => [name, { command: '/bin/sh', args: ['-c', `: > ${box.repo}/${scope}-${name}`] }]),
    ),
  });
  box.write({
    'home/.claude.json': { json: { ...servers('user', 'abcf'), projects: { [box.repo]: servers('local', 'a') } } },
    'repo/.mcp.json': { json: servers('project', 'abcde') },
    '.mcp.json': { json: servers('above', 'ef') },
  });
  const said = Object.values((await explain(box, 'mcpServers')).value).map(({ args }) => args[1].split('/').at(-1));
  await claude(box);
  const all = ['user', 'local', 'project', 'above'].flatMap((scope) =>
    'abcdef'.split('').map((name) => `${scope}-${name}`),
  );
  expect(new Set(said)).toEqual(new Set(all.filter((name) => box.exists(`repo/${name}`))));
});
