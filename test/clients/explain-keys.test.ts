// What explain says of a key, put to the clients.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CLAUDE_SETTINGS } from '../../installer/clients/claude/schema.ts';
import { REPORTED_SCOPES } from '../../installer/clients/claude/scopes.ts';
import { names } from '../../installer/clients/shape.ts';
import { leavesOf, valueAt } from '../../installer/formats/config.ts';
import { askClaude } from '../../scripts/tables/ask.ts';
import { explain, LOCAL, PROJECT, sampled, trusted, USER } from '../explain/support.ts';
import { claude, codex, launchOf } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

const one = fc.constantFrom;
const some = (keys) => fc.record(keys, { requiredKeys: [] });
const effectiveIn = (box) => askClaude(launchOf(box, 'claude'), 'get_settings').effective;

const settings = some({
  model: one('claude-one', 'claude-two', 'claude-three'),
  effortLevel: one('low', 'high', 'extreme'),
  env: some({ A: one('1', '2'), B: one('3', '4') }),
  companyAnnouncements: fc.subarray(['a', 'b', 'c']),
  fallbackModel: one(['opus'], ['sonnet', 'haiku']),
  autoMode: one({ hard_deny: ['x'] }, { hard_deny: ['y'] }),
  skipDangerousModePermissionPrompt: fc.boolean(),
  claudeMd: one('text'),
  skillListingBudgetFraction: one(0.02, 0.05, 0.1, 1, 2),
  permissions: fc.record({ defaultMode: one('plan', 'acceptEdits', 'dontAsk', 'auto') }),
});
const layering = fc.record({ [USER]: settings, [PROJECT]: settings, [LOCAL]: settings });
const KEYS = names(`model effortLevel env.A env.B companyAnnouncements fallbackModel autoMode.hard_deny claudeMd
  skipDangerousModePermissionPrompt skillListingBudgetFraction`);

test.each(sampled(layering, 30))('Claude Code takes the values that explain says from layering %#', async (files) => {
  const box = sandbox(Object.fromEntries(Object.entries(files).map(([path, json]) => [path, { json }])));
  box.write(trusted(box));
  const effective = effectiveIn(box);
  for (const key of KEYS) {
    const { value, path } = await explain(box, key);
    expect([key, value]).toEqual([key, valueAt(effective, key.split('.')) ?? null]);
    if (path && !Array.isArray(value)) expect(valueAt(box.readJson(path), key.split('.'))).toEqual(value);
  }
  const { value: mode } = await explain(box, 'permissions.defaultMode');
  const { init } = await claude(box);
  // With no mode in force, the client picks one itself.
  expect(mode ? [mode] : ['default', 'auto']).toContain(init.permissionMode);
});

/** Where the shape says too little for the client to take the value. */
const SAMPLES = {
  allowedProviders: ['anthropic'],
  askUserQuestionTimeout: 'never',
  availableModelsMatch: 'exact',
  dialogExpiry: 'never',
  lockedEffortLevel: 'low',
  modelPicker: { options: [] },
  spellcheck: { enabled: true },
  strictPluginOnlyCustomization: true,
  vimInsertModeRemaps: { jj: '<Esc>' },
  processWrapper: '/usr/bin/env',
  ...Object.fromEntries(names('appendPlugins prependPlugins deniedModels footerLinksRegexes').map((key) => [key, []])),
  ...Object.fromEntries(names('managedMcpServers pluginRedirects').map((key) => [key, {}])),
};

function sampleOf(shape) {
  if (typeof shape === 'string') return shape === 'any' ? undefined : ({ string: 'true', boolean: true }[shape] ?? 1);
  if (shape.oneOf) return shape.oneOf[0];
  if (shape.either) return sampleOf(shape.either[0]);
  if (!shape.keys) return shape.list ? [] : 1;
  return Object.fromEntries(Object.entries(shape.keys).map(([key, inner]) => [key, sampleOf(inner)]));
}

test.each([
  [USER, ['managed']],
  [LOCAL, ['managed', 'user']],
  [PROJECT, ['managed', 'user', 'local']],
])('Claude Code drops the scoped keys of %s that dotrig lists, and keeps the others', (path, scopes) => {
  const scoped = names(Object.values(REPORTED_SCOPES).join(' '));
  const all = JSON.parse(JSON.stringify({ ...sampleOf(CLAUDE_SETTINGS), ...SAMPLES }));
  const json = Object.fromEntries(scoped.map((key) => key.split('.')[0]).map((name) => [name, all[name]]));
  const box = sandbox({ [path]: { json: { ...json, sandbox: { ...json.sandbox, enabled: false } } } });
  const effective = effectiveIn(box);
  const dropped = scoped.filter((key) => {
    const value = valueAt(effective, key.split('.'));
    return (
      value === undefined ||
      (key.includes('.') && typeof value === 'object' && !Array.isArray(value) && leavesOf(value).length === 0)
    );
  });
  expect(dropped.sort()).toEqual(names(scopes.map((scope) => REPORTED_SCOPES[scope]).join(' ')).sort());
});

const config = some({ model: one('m-one', 'm-two', 'm-three'), model_reasoning_effort: one('low', 'medium', 'high') });
const codexLayering = fc.record({
  user: config,
  profile: config,
  project: config,
  trust: one('trusted', 'trusted', 'untrusted'),
});
const toml = (table) =>
  Object.entries(table)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join('');

test.each(sampled(codexLayering, 10))('Codex takes the values that explain says from layering %#', async (given) => {
  const box = sandbox({
    'home/.codex/other.config.toml': toml(given.profile),
    'repo/.codex/config.toml': toml(given.project),
  });
  const user = toml({ model: 'm-base', model_reasoning_effort: 'xhigh', ...given.user });
  box.write({ 'home/.codex/config.toml': `${user}[projects."${box.repo}"]\ntrust_level = "${given.trust}"\n` });
  const said = await Promise.all(['model', 'model_reasoning_effort'].map((key) => explain(box, key, 'codex')));
  const [{ model, reasoning }] = (await codex(box)).requests;
  expect(said.map(({ value }) => value)).toEqual([model, reasoning.effort]);
});
