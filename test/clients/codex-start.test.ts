// Doctor says that Codex does not start exactly when it does not. SEED draws other configs.
import { expect, test } from 'vitest';
import { CODEX } from '../../installer/clients/codex/client.ts';
import { trustHash } from '../../installer/clients/codex/hooks.ts';
import { stateKeyOf } from '../../installer/clients/codex/read-hooks.ts';
import { launch } from '../../installer/clients/driver/launch.ts';
import { startAt } from '../../installer/clients/start.ts';
import { examine } from '../../installer/doctor/examine.ts';
import { OFFLINE } from '../../scripts/tables/ask.ts';
import { CONFIG, markdown } from '../doctor/cases/build.ts';
import { mutatedConfig } from '../doctor/mutated-configs.ts';
import { dice } from '../memory/layouts.ts';
import { askCodex, codex, launchOf } from '../support/clients.ts';
import { inProcess } from '../support/in-process.ts';
import { sandbox } from '../support/sandbox.ts';

const SEED = Number(process.env.SEED ?? 1);
const CONFIGS = 200;
const REPOSITORY = { 'repo/.git/HEAD': 'ref: refs/heads/main\n' };

/** Codex's error, or nothing if a request reaches the model. A run brings its own provider and sandbox, so loading is tried apart. */
async function whyNotStarting(box) {
  const loading = await launch(launchOf(box, 'codex'), ['features', 'list'], OFFLINE);
  if (loading.code !== 0) return loading.stderr;
  // Under a permission profile, the sandbox fails at random on a path that does not exist.
  const args = ['--sandbox', 'read-only', '--ephemeral', '--disable', 'plugins', '--disable', 'shell_snapshot'];
  const run = await codex(box, { args });
  return run.requests.length > 0 ? undefined : run.stderr.slice(-500);
}

async function doctorsReasons(box, isAsking) {
  const clients = isAsking ? { codex: { program: launchOf(box, 'codex').command[0], version: CODEX.version } } : {};
  const { scope, findings } = await examine(inProcess(box).context, '.', { clients, systemRoot: box.root });
  expect(scope.codexAnswer.asked).toBe(isAsking);
  return findings.filter(({ message }) => message.includes('does not start')).map(({ message }) => message);
}

test(`${CONFIGS} mutated configs`, { timeout: 900_000 }, async () => {
  const wrong = { asking: [], tables: [] };
  let refused = 0;
  const compare = async (index) => {
    const box = sandbox(REPOSITORY, { git: false });
    box.write(mutatedConfig(dice(SEED * CONFIGS + index).pick, box.repo));
    const said = { asking: await doctorsReasons(box, true), tables: await doctorsReasons(box, false) };
    const error = await whyNotStarting(box);
    refused += Number(error !== undefined);
    for (const [how, reasons] of Object.entries(said)) {
      if (reasons.length > 0 !== (error !== undefined)) wrong[how].push({ index, error, reasons });
    }
    // Codex's answer adds nothing to what the tables found.
    if (said.tables.length > 0 && error) expect(said.asking).toEqual(said.tables);
  };
  for (let index = 0; index < CONFIGS; index += 2) await Promise.all([compare(index), compare(index + 1)]);
  console.log(`Codex refused ${refused}. The tables alone were wrong on ${wrong.tables.length}.`, wrong.tables);
  expect(Math.min(refused, CONFIGS - refused)).toBeGreaterThan(CONFIGS / 4);
  expect(wrong.asking).toEqual([]);
  expect(wrong.tables.length).toBeLessThanOrEqual(CONFIGS / 50);
});

test('what only Codex knows is reported with its file and key, in a profile too', async () => {
  const box = sandbox({
    [CONFIG]: 'model = "gpt-6.2-sol"\n',
    'home/.codex/deep.config.toml': '[model_providers.relay]\nname = "Relay"\nusage_url = "hunter2"\n',
  });
  const clients = { codex: { program: launchOf(box, 'codex').command[0], version: CODEX.version } };
  const { findings } = await examine(inProcess(box).context, '.', { clients, systemRoot: box.root });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ path: box.path('home/.codex/deep.config.toml'), line: 3 }]);
  expect(errors[0].message).toMatch(/`model_providers.relay.usage_url`.*--profile deep/);
});

test("an installed plugin's skills, hooks and servers are those that Codex loads", async () => {
  const hooks = { hooks: { Stop: [{ hooks: [{ type: 'command', command: '${PLUGIN_ROOT}/stop.sh' }] }] } };
  const manifests = {
    plain: {},
    listing: { skills: ['./extra'], hooks: './other-hooks.json', mcpServers: './other-servers.json' },
    inline: { hooks, mcpServers: { inline: { command: 'true' } } },
    bare: { skills: 'extra', hooks: 'other-hooks.json', mcpServers: ['./other-servers.json'] },
    version: { version: 1 },
    keywords: { keywords: 'a' },
    looks: { interface: { capabilities: 'a' } },
    author: { author: 'me', description: null },
  };
  const box = sandbox({
    [CONFIG]: Object.keys(manifests)
      .map((name) => `[plugins."${name}@m"]\n`)
      .join(''),
  });
  for (const [name, manifest] of Object.entries(manifests)) {
    const root = `home/.codex/plugins/cache/m/${name}/1.10.0`;
    box.write({
      [`${root}/../1.9.0/.codex-plugin/plugin.json`]: { json: { name: 'old' } },
      [`${root}/.claude-plugin/plugin.json`]: { json: { name, ...manifest } },
      [`${root}/skills/group/a/SKILL.md`]: markdown('description: Works'),
      [`${root}/extra/b/SKILL.md`]: markdown('name: c\ndescription: Works'),
      [`${root}/hooks/hooks.json`]: { json: hooks },
      [`${root}/other-hooks.json`]: { json: hooks },
      [`${root}/.mcp.json`]: { json: { mcpServers: { [name]: { command: 'true' }, bad: { args: [] } } } },
      [`${root}/other-servers.json`]: { json: { [`${name}-other`]: { command: 'true' } } },
    });
  }
  const start = startAt(inProcess(box).context, box.repo, { systemRoot: box.root });
  const model = CODEX.load(start);
  const listed = async (what) => (await askCodex(box, `${what}/list`, { cwds: [box.repo] }, OFFLINE)).data[0][what];
  const named = (items) => new Set(items.map(({ name }) => name));
  const skills = (await listed('skills')).filter(({ name }) => name.includes(':'));
  expect(skills).toHaveLength(5);
  expect(named(model.definitions())).toEqual(named(skills));
  expect(
    new Map(model.hooks().map((one) => [stateKeyOf(start, one), trustHash(one.event, one.matcher, one.handler)])),
  ).toEqual(new Map((await listed('hooks')).map(({ key, currentHash }) => [key, currentHash.split('/')[0]])));
  const servers = JSON.parse((await launch(launchOf(box, 'codex'), ['mcp', 'list', '--json'], OFFLINE)).stdout);
  expect(named(model.otherFiles().flatMap((file) => file.servers))).toEqual(named(servers));
});
