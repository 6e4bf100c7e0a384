// The command line has two layers so far. The planner takes any number.
import { expect, test } from 'vitest';
import { confirmAndApply } from '../../installer/commands/confirm.ts';
import { openDraft } from '../../installer/engine/draft.ts';
import { planHome } from '../../installer/targets/plan-home.ts';
import { requestsFor } from '../../installer/targets/requests.ts';
import { agent, succeed, withoutState } from '../support/homes.ts';
import { inProcess } from '../support/in-process.ts';
import { under } from '../support/kits.ts';
import { sandbox } from '../support/sandbox.ts';
import { namesOf, setupOf } from './support.ts';

const LAYERS = ['one', 'two', 'three', 'four'];

const layer = (name) =>
  under(`${name}/claude`, {
    'CLAUDE.md': `The rules of layer ${name}.\n`,
    [`agents/${name}.md`]: agent(name),
    [`agents/shared-${name}.md`]: agent('shared', `MARK_${name}`),
    'settings.json': { json: { model: `claude-${name}`, permissions: { deny: [`Read(${name})`] } } },
  });

test('of four layers the last wins by name and by key, and their instructions and rules add up', async () => {
  const box = sandbox(Object.assign({ 'home/.claude/CLAUDE.md': 'Mine.\n' }, ...LAYERS.map(layer)));
  const before = withoutState(box);
  const { context } = inProcess(box);
  const draft = openDraft(context.umask);
  const origins = LAYERS.map((name) => ({ kind: 'kit' as const, root: box.path(name) }));
  const requests = requestsFor(context, draft).map((request) => ({ ...request, origins }));
  const { findings } = planHome(context, draft, requests);
  const plan = { command: 'install', changes: draft.changes(), findings };
  await confirmAndApply({ ...context, print: () => {} }, { yes: true }, () => plan);
  expect(findings).toEqual([]);

  const { claude, codex } = setupOf(box);
  for (const names of [namesOf(claude), namesOf(codex)]) {
    expect(Object.keys(names).sort()).toEqual([...LAYERS, 'shared'].map((name) => `agent ${name}`).sort());
    expect(names['agent shared']).toEqual([expect.stringContaining('MARK_four')]);
  }
  expect(claude.value(['model']).value).toBe('claude-four');
  expect(claude.rules().map(({ text }) => text)).toEqual(LAYERS.map((name) => `Read(${name})`));
  for (const client of ['claude', 'codex']) {
    const loaded = box.report(`memory --client ${client}`).atStart.map(({ path }) => box.read(path));
    expect(
      loaded
        .join('')
        .match(/(?<=layer )\w+/g)
        .sort(),
      client,
    ).toEqual(LAYERS.toSorted());
  }
  succeed(box, 'uninstall --yes');
  expect(withoutState(box)).toEqual(before);
});
