import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectSettled, succeed } from '../support/homes.ts';
import { KIT, under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { SWEEP, sweep } from '../support/sweeps.ts';

const STATE = 'home/.claude.json';
const MEBIBYTE = 1024 * 1024;

function stateOf(bytes) {
  const history = Array.from({ length: bytes / 1024 }, (_, index) => ({ display: `é "${index}" [{ 😀`.padEnd(1000) }));
  return JSON.stringify(
    { näme: '😀', projects: { '/app': { history } }, mcpServers: { own: { command: 'ö' } }, last: 1 },
    null,
    2,
  );
}

sweep(
  'a large .claude.json is edited by key, and comes back whole',
  { sample: 100_000, full: 17 * MEBIBYTE },
  (bytes) => {
    const original = stateOf(bytes);
    const box = sandbox({ ...under('kit', KIT), [STATE]: original });
    succeed(box, 'install --yes --from ../kit --only mcp');
    expect(Object.keys(box.readJson(STATE).mcpServers)).toEqual(['own', 'notes']);
    expectSettled(box);
    succeed(box, 'undo --yes');
    expect(box.read(STATE) === original).toBe(true);
    succeed(box, 'adopt ../kit --yes --only mcp');
    expect(box.read('kit/claude/mcp.json')).toContain('"ö"');
    succeed(box, 'uninstall --yes');
    expect(box.read(STATE) === original).toBe(true);
  },
);

test('doctor checks the servers of one over 16 MiB, and says when it cannot', SWEEP, () => {
  const box = sandbox({ [STATE]: stateOf(17 * MEBIBYTE).replace('"command"', '"url"') });
  const codes = () => box.report('doctor').findings.flatMap(({ path, code }) => (path === box.path(STATE) ? code : []));
  expect(codes()).toEqual(['mcp-invalid']);
  truncateSync(box.path(STATE), 128 * MEBIBYTE + 1);
  expect(codes()).toEqual(['file-unchecked']);
});

test.each([
  ['is cut short', (text) => text.slice(0, -2000)],
  ['lacks a comma deep inside', (text) => text.replace(/\},(\s+\{\s+"display": "é \\"50)/, '}$1')],
  ['has a stray comma deep inside', (text) => text.replace(/\}(\s+\]\s+\})/, '},$1')],
  ['has a bare word deep inside', (text) => text.replace(/"display"(: "é \\"50)/, 'display$1')],
])('a large one that %s is refused with its line', SWEEP, (_name, damage) => {
  const box = sandbox({ ...under('kit', KIT), [STATE]: damage(stateOf(100_000)) });
  expect(box.dotrig('install --yes --from ../kit')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\.claude\.json:\d{3}: not valid JSON/),
  });
});

test.each(['status', 'install --yes --skip agents', 'undo --yes', 'uninstall --yes', 'adopt ../kit --yes'])(
  'past 128 MiB, %s names the servers that it leaves and does the rest',
  SWEEP,
  (command) => {
    const box = sandbox(under('kit', KIT));
    succeed(box, 'install --yes --from ../kit');
    truncateSync(box.path(STATE), 128 * MEBIBYTE + 1);
    expect(succeed(box, command).stdout).toMatch(/over the limit of 128 MiB.*(notes|MCP servers)/);
    expect(box.exists('home/.claude/agents/helper.md')).toBe(/^(status|adopt)/.test(command));
  },
);
