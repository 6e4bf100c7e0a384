// Random lives of a home: whatever is run and edited, in whatever order, the promises hold after each step.
// LIVES and SEED run more of them, or others: `LIVES=100 npm run test:sweeps -- lifetimes`.
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { agent } from '../support/homes.ts';
import {
  configOf,
  readByClaude,
  readByCodex,
  settingsOf,
  textAt,
  textOfUsers,
  valueOfUsers,
} from '../support/in-effect.ts';
import { inProcess } from '../support/in-process.ts';
import { KEPT_HOMES } from '../support/kept-homes.ts';
import { commitAll, KIT, under } from '../support/kits.ts';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { sweep } from '../support/sweeps.ts';

const CONSTITUTION = fs.readFileSync(join(PACKAGE, 'claude/CLAUDE.md'), 'utf8').split('\n').findLast(Boolean);
const TEXTS = [
  'CLAUDE.md',
  'AGENTS.md',
  'CLAUDE.md',
  'AGENTS.md',
  'rules/dotrig.md',
  'agents/debugger.md',
  'agents/helper.md',
  'commands/pr.md',
];

const sometimes = (...values) => fc.option(fc.constantFrom(...values), { nil: undefined, freq: 2 });
const client = sometimes(['claude'], ['codex'], ['claude', 'codex']);
const file = fc.constantFrom(...TEXTS);
const step = (name, fields = {}) => fc.record({ name: fc.constant(name), ...fields }, { noNullPrototype: true });
const install = step('install', {
  client,
  only: sometimes(['all'], ['instructions'], ['instructions', 'settings', 'agents/debugger', 'commands/pr']),
  skip: sometimes(['hooks', 'statusline', 'skills'], ['instructions'], ['settings']),
  copy: sometimes(true, false),
  builtin: sometimes(true),
  from: sometimes('folder', 'folder', 'url', false),
  onConflict: sometimes('keep', 'keep', 'replace'),
  codexModel: sometimes(undefined, undefined, 'gpt-6-sol'),
});
const names = fc.subarray(['instructions', 'settings', 'agents', 'agents/debugger', 'statusline'], {
  minLength: 1,
  maxLength: 2,
});
const steps = fc.oneof(
  { arbitrary: install, weight: 4 },
  step('uninstall', { client }),
  step('adopt', { client }),
  step('update'),
  { arbitrary: step('add', { client, skip: sometimes(['agents'], ['instructions']) }), weight: 2 },
  step('remove'),
  step('upgrade'),
  step('unlink', { file: fc.constantFrom('agents/debugger.md', 'commands/pr.md') }),
  step('undo'),
  step('undo', { nth: fc.nat(3) }),
  step('install', { from: fc.constantFrom(false, false, 'other', 'url') }),
  step('disable', { client, names }),
  step('enable', { client, names }),
  step('deleteCopies', { client: fc.constantFrom('claude', 'codex') }),
  step('deleteState'),
  { arbitrary: step('append', { file }), weight: 2 },
  { arbitrary: step('saveOver', { file }), weight: 2 },
  step('configure', { savesOver: fc.boolean() }),
);

const SOURCE = under('team/claude', {
  'CLAUDE.md': 'MARK_TEAM_INSTRUCTIONS\n',
  'agents/debugger.md': agent('debugger', 'Debug as a team.'),
  'commands/pr.md': 'Open it as a team.\n',
  'settings.json': { json: { model: 'opus', permissions: { deny: ['Bash(team *)'] } } },
});

const count = (text, part) => text.split(part).length - 1;

function saveOver(path, text) {
  fs.rmSync(path, { force: true });
  fs.writeFileSync(path, text);
}

const OWN_VALUES = [
  [settingsOf, 'statusLine', { type: 'command', command: 'echo own' }],
  [configOf, 'sandbox_mode', 'read-only'],
  [configOf, 'model', 'gpt-6-luna'],
  [settingsOf, 'model', 'haiku'],
];

/** Gives the user some values of their own, where the home has a plain place for them. */
function addOwnValues(box, context) {
  const [settings, config] = [join(context.claudeDir, 'settings.json'), join(context.codexDir, 'config.toml')];
  if (!box.exists(settings)) box.write({ [settings]: { json: { model: 'haiku', statusLine: OWN_VALUES[0][2] } } });
  if (!box.exists(config)) box.write({ [config]: 'model = "gpt-6-luna"\nsandbox_mode = "read-only"\n' });
}

function openLife(homeName, hasValues) {
  const { files, env, bare } = KEPT_HOMES[homeName];
  const other = { 'other/claude/CLAUDE.md': 'Other.\n', 'other/codex/config.toml': 'model = "gpt-6-sol"\n' };
  const box = sandbox(
    { ...files, ...other, ...SOURCE, ...under('kit', KIT), ...under('upstream', KIT) },
    { git: false },
  );
  const { context, dotrig } = inProcess(box, env?.(box));
  if (hasValues) addOwnValues(box, context);
  const skip = ['upstream', 'team', 'release', 'kit/.git', 'home/.local', 'state'];
  const look = () => box.snapshot('.', { skip });
  const values = OWN_VALUES.map((row) => valueOfUsers(...row)).filter(({ holds }) => holds(context));
  const inEffect = () => life.own.filter(({ holds }) => holds(context));
  const life = {
    box,
    context,
    dotrig,
    look,
    inEffect,
    bare,
    values,
    own: [...values],
    start: look(),
    marks: [],
    rules: [],
  };
  return life;
}

/** `held` was in effect before the run. An undo says nothing but what it takes back, file by file. */
function expectNamed(life, held, output, isUndo) {
  for (const { name, file: edited, named, holds } of held) {
    if (holds(life.context)) continue;
    if (!isUndo) expect(output, `${name} leaves effect unnamed`).toMatch(named);
    else if (edited) expect(output, `${name} leaves effect unnamed`).toContain(basename(edited));
  }
}

/** What went with the copies is gone for good, and `status` has to say so. */
async function deleteCopies(life, { client: id }) {
  const held = life.inEffect();
  const texts = held.filter((one) => !life.values.includes(one));
  fs.rmSync(join(life.context[`${id}Dir`], 'dotrig'), { recursive: true, force: true });
  expect(life.inEffect().filter((one) => !texts.includes(one))).toEqual(held.filter((one) => !texts.includes(one)));
  expectNamed(life, texts, (await life.dotrig('status')).output);
  const everything = allText(life.box.root).join();
  life.marks = life.marks.filter((mark) => everything.includes(mark));
}

function deleteState({ context }) {
  fs.rmSync(context.stateDir, { recursive: true, force: true });
}

function editText(life, { name, file: edited }) {
  const path = join(edited === 'AGENTS.md' ? life.context.codexDir : life.context.claudeDir, edited);
  if (!fs.existsSync(path) || !(fs.statSync(path).mode & 0o200)) return;
  const mark = `MARK_EDIT_${life.own.length}_`;
  if (name === 'append') fs.appendFileSync(path, `\n${mark}\n`);
  else saveOver(path, `${textAt(path)}\n${mark}\n`);
  life.marks.push(mark);
  life.own.push(textOfUsers(edited, mark));
  life.isEdited = true;
}

function configure(life, { savesOver }) {
  const path = join(life.context.claudeDir, 'settings.json');
  if (!fs.existsSync(path)) return;
  const settings = settingsOf(life.context);
  const rule = `Bash(own${life.rules.length} *)`;
  settings.permissions = { ...settings.permissions, deny: [...(settings.permissions?.deny ?? []), rule] };
  (savesOver || !(fs.statSync(path).mode & 0o200) ? saveOver : fs.writeFileSync)(path, JSON.stringify(settings));
  life.rules.push(rule);
  life.isEdited = true;
}

function unlink({ context }, { file: name }) {
  const path = join(context.claudeDir, name);
  const isOurs = fs.existsSync(path) && fs.realpathSync(path).includes('/dotrig/') && !textAt(path).includes('MARK_');
  if (isOurs) fs.rmSync(path);
}

/** From here on, a newer dotrig runs. */
function upgrade({ box, context }) {
  if (box.exists('release')) return;
  for (const name of ['claude', 'codex'])
    fs.cpSync(join(PACKAGE, name), box.path('release', name), { recursive: true });
  for (const name of ['CLAUDE.md', 'agents/debugger.md']) fs.appendFileSync(box.path('release/claude', name), 'New.\n');
  box.remove('release/claude/commands/pr.md');
  box.write({ 'release/claude/settings.json': { json: { permissions: { deny: ['Read(.env)', 'Read(newer)'] } } } });
  context.packageDir = box.path('release');
}

function expectConstitution({ context }, { builtin, only, skip, client: clients = [] }) {
  if (!builtin || !only || skip?.includes('instructions')) return;
  for (const id of clients) {
    expect(id === 'claude' ? readByClaude(context) : readByCodex(context), id).toContain(CONSTITUTION);
  }
}

const EDITS = { append: editText, saveOver: editText, configure, unlink, upgrade, deleteCopies, deleteState };

function kitFor({ box }, from) {
  if (from === 'other') return box.path('other');
  if (from !== 'url') return from && box.path('kit');
  return box.exists('upstream/.git') ? `file://${box.path('upstream')}` : commitAll(box, 'upstream');
}

function moveUpstream({ box }) {
  if (box.exists('team/.git')) {
    fs.appendFileSync(box.path('team/claude/agents/debugger.md'), 'Newer.\n');
    commitAll(box, 'team');
  }
  if (!box.exists('upstream/.git')) return;
  const version = box.git('rev-list --count HEAD', 'upstream');
  box.remove('upstream/claude/agents');
  box.write({
    [`upstream/claude/agents/v${version}.md`]: agent(`v${version}`),
    'upstream/claude/CLAUDE.md': `MARK_KIT_INSTRUCTIONS\nVersion ${version}.\n`,
    'upstream/claude/settings.json': { json: { permissions: { allow: [`Bash(v${version} *)`] } } },
  });
  commitAll(box, 'upstream');
}

async function operandsOf({ box, dotrig }, name, { nth, names: items }) {
  if (name === 'add') return [box.exists('team/.git') ? `file://${box.path('team')}` : commitAll(box, 'team')];
  if (name === 'remove' || name === 'update') return name === 'remove' ? ['team'] : [];
  if (name !== 'undo') return items ?? [box.path('kit')];
  const { changes } = JSON.parse((await dotrig('undo', { list: true, json: true })).output);
  return nth === undefined || changes.length === 0 ? [] : [String(changes[nth % changes.length].id)];
}

/** Runs the command, takes it back, and runs it twice more. */
async function runCommand(life, { name, from, ...flags }) {
  const { box, dotrig, look } = life;
  if (name === 'update') moveUpstream(life);
  const options = { ...flags, from: kitFor(life, from) };
  const operands = await operandsOf(life, name, flags);
  const run = () => dotrig(name, options, operands);
  const [before, held] = [look(), life.inEffect()];
  const { code, output } = await run();
  if (code !== 0) return expect(look(), `a refusal writes nothing: ${output}`).toEqual(before);
  expectNamed(life, held, output, name === 'undo');
  life.lastClients = flags.client ?? life.lastClients;
  life.isForced ||= flags.onConflict === 'replace';
  life.isEdited ||= name === 'adopt';
  if (name === 'undo') return;
  if (JSON.stringify(look()) !== JSON.stringify(before)) {
    expect(await dotrig('undo')).toMatchObject({ code: 0 });
    expect(look(), 'undo gives the same bytes').toEqual(before);
    await run();
  }
  expectConstitution(life, flags);
  const settled = box.snapshot('.', { times: true });
  const again = await run();
  expect(box.snapshot('.', { times: true }), `a second run writes nothing: ${again.output}`).toEqual(settled);
  if (name === 'install' && flags.onConflict !== 'replace') {
    expect(await dotrig('status', { client: flags.client })).toMatchObject({ code: 0 });
  }
}

function allText(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (['state', '.git', 'runtime'].includes(entry.name) || entry.isSymbolicLink()) return [];
    return entry.isDirectory() ? allText(join(folder, entry.name)) : textAt(join(folder, entry.name));
  });
}

/** Claude Code may read Codex's file through a link of the user's. A run for Codex alone leaves it to the next install. */
async function awaitsInstall({ dotrig, lastClients }) {
  return lastClients?.join() === 'codex' && (await dotrig('status', { client: ['claude'] })).code === 1;
}

async function expectNothingLost(life) {
  const { box, context, marks, rules, bare, isForced } = life;
  const settings = textAt(join(context.claudeDir, 'settings.json'));
  for (const rule of rules) expect(settings, 'rules stay').toContain(rule);
  const everything = isForced || marks.length === 0 ? undefined : allText(box.root).join();
  expect(
    marks.filter((mark) => everything?.includes(mark) === false),
    'edits stay',
  ).toEqual([]);
  for (const [text, own] of [
    [readByClaude(context), 'MARK_OWN_CLAUDE'],
    [readByCodex(context), 'MARK_OWN_CODEX'],
  ]) {
    if (!bare) expect(count(text, own), `${own} loads once`).toBe(1);
    if (own === 'MARK_OWN_CLAUDE' && (await awaitsInstall(life))) continue;
    for (const part of [CONSTITUTION, 'MARK_KIT_INSTRUCTIONS', 'MARK_TEAM_INSTRUCTIONS']) {
      expect(count(text, part), `nothing loads twice beside ${own}: ${part}`).toBeLessThan(2);
    }
  }
}

async function live(homeName, hasValues, script) {
  const life = openLife(homeName, hasValues);
  for (const one of script) {
    await (EDITS[one.name] ?? runCommand)(life, one);
    await expectNothingLost(life);
  }
  const held = life.inEffect();
  const { code, output } = await life.dotrig('uninstall', { purge: true });
  expect(code, output).toBe(0);
  expectNamed(life, held, output);
  expect(
    life.values.filter(({ holds }) => !holds(life.context)),
    "the user's values are back",
  ).toEqual([]);
  await expectNothingLost(life);
  if (!life.isEdited) expect(life.look(), 'uninstall gives the same bytes').toEqual(life.start);
  life.box.remove('.');
}

const LIVES = { full: Number(process.env.LIVES ?? 15), sample: 2, timeout: 3_600_000 };

sweep('a home keeps its promises through any life', LIVES, async (numRuns) => {
  const homes = fc.constantFrom(...Object.keys(KEPT_HOMES));
  const later = fc.array(steps, { minLength: 1, maxLength: 8, size: 'max' });
  const scripts = fc.tuple(fc.oneof(install, install, step('adopt'), step('add')), later).map((parts) => parts.flat());
  const settings = { numRuns, seed: Number(process.env.SEED ?? 1) };
  await fc.assert(fc.asyncProperty(homes, fc.boolean(), scripts, live), settings);
});
