import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { agent, LIVED_IN, otherRelease, skill } from './homes.ts';
import { KIT, under } from './kits.ts';
import { PACKAGE, sandbox } from './sandbox.ts';
import { PLUGIN, publish, skillsAt } from './sources.ts';

const HOME = {
  ...LIVED_IN,
  ...under('home/kit', { ...KIT, 'claude/mcp.json': { json: { mcpServers: { wiki: { command: 'true' } } } } }),
  'home/kit/.git': { folder: true },
  'home/.claude/commands/mine.md': 'Mine.\n',
  'home/.agents/skills/ship/SKILL.md': skill('ship'),
};

function filesOf(box, name = 'home') {
  // Its number could be that of a living process wherever the home is unpacked.
  if (/\/lock\.\d+$/.test(name)) return {};
  const path = box.path(name);
  const stats = lstatSync(path);
  const mode = (stats.mode & 0o777).toString(8);
  if (stats.isSymbolicLink()) return { [name]: { link: readlinkSync(path) } };
  if (stats.isDirectory()) {
    return Object.assign(
      { [name]: { folder: true, mode } },
      ...readdirSync(path).map((child) => filesOf(box, join(name, child))),
    );
  }
  const bytes = readFileSync(path);
  return { [name]: isUtf8(bytes) ? { text: bytes.toString(), mode } : { base64: bytes.toString('base64'), mode } };
}

/** This version with a line of text for each bundle, script and prompt, which keeps the stored home small. */
function slimRelease(box) {
  const dotrig = otherRelease(box);
  const namesIn = (folder) => readdirSync(box.path('release', folder)).map((name) => `release/${folder}/${name}`);
  for (const name of [...namesIn('dist/runtime'), ...namesIn('claude/hooks')]) box.write({ [name]: '# stand-in\n' });
  for (const name of ['agents', 'commands', 'skills']) box.remove(`release/claude/${name}`);
  box.write(
    under('release/claude', {
      'CLAUDE.md': 'The constitution of an earlier release.\n',
      'agents/debugger.md': agent('debugger'),
      'agents/code-reviewer.md': agent('code-reviewer'),
      'commands/ship.md': 'Ship it.\n',
      'skills/earlier/SKILL.md': skill('earlier'),
    }),
  );
  return dotrig;
}

/** A stored checkout names its remote by this address, which leads nowhere once the home is unpacked. */
const REMOTES = 'file:///remotes/';

const PROJECT = under('home/app', {
  'CLAUDE.md': 'See @gone.md\n',
  '.claude/agents/critic.md': agent('critic'),
  '.claude/skills/lint/SKILL.md': skill('lint'),
  '.mcp.json': { json: { mcpServers: { notes: { command: 'true' } } } },
});

function succeeding(dotrig, defaults = {}) {
  return (args, options = {}) => {
    const { code, output } = dotrig(args, { ...defaults, ...options });
    expect(code, output).toBe(0);
  };
}

/** Returns the files that no journal entry covers. The session note holds absolute paths, written with `{root}`. */
function addSourcesAndProject(box, release) {
  const env = {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `url.file://${box.root}/.insteadOf`,
    GIT_CONFIG_VALUE_0: REMOTES,
    GIT_TEMPLATE_DIR: '',
  };
  const dotrig = succeeding(release, { env });
  const overlay = { 'claude/agents/local.md': agent('local') };
  publish(box, 'kit', { ...KIT, ...under('overlays/linux', overlay), ...under('overlays/darwin', overlay) });
  publish(box, 'skills', skillsAt('skills/pdf', 'skills/docx'));
  publish(box, 'tools', PLUGIN);
  dotrig(`install --yes --from ${REMOTES}kit --ref main --only agents,skills,hooks,settings,instructions`);
  dotrig(`add --yes ${REMOTES}skills --only skills/pdf --ref main`);
  dotrig(`add --yes ${REMOTES}tools`);
  dotrig('disable --yes agents/retiring');
  dotrig('disable --yes skills/tidy --client codex');
  dotrig('enable --yes commands/git/sync');
  dotrig('bootstrap --yes --copy', { cwd: 'home/app' });
  dotrig('doctor --project --write-baseline ../../baseline.json', { cwd: 'home/app' });

  box.write({ 'repo/draft.txt': 'Not committed.\n' });
  const input = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 'stored', cwd: box.repo });
  const state = { XDG_STATE_HOME: box.path('state') };
  box.spawn(join(PACKAGE, 'claude/hooks/inject-context.sh'), [], { input, env: state });
  const note = box.read('state/dotrig/sessions/stored.json').replaceAll(box.root, '{root}');
  return { baseline: box.read('baseline.json'), note };
}

/** Each home: what follows the prefix in its file's name, its first files, and what dotrig is then asked to do. */
const HOMES = [
  {
    suffix: '',
    files: HOME,
    act: (_box, dotrig) => {
      dotrig('install --yes --on-conflict replace --codex-model gpt-6-sol');
      dotrig('install --yes --from ../home/kit');
      dotrig('adopt ../home/kit --yes --only commands,hooks');
    },
  },
  {
    suffix: '-interrupted',
    files: HOME,
    act: (_box, dotrig) => {
      dotrig('install --yes --client claude');
      const env = { NODE_OPTIONS: `--require ${join(import.meta.dirname, 'sabotage.cjs')}`, SABOTAGE: 'kill:40' };
      dotrig('install --yes --client claude,codex', { env });
    },
  },
  { suffix: '-sources', files: { ...LIVED_IN, ...PROJECT }, act: addSourcesAndProject },
  {
    suffix: '-dotfiles',
    files: under('home', {
      'dotfiles/.claude/agents/mine.md': agent('mine'),
      'dotfiles/.claude/settings.json': { json: { language: 'Dutch' } },
      '.claude/agents': { link: '../dotfiles/.claude/agents' },
      '.claude/settings.json': { link: '../dotfiles/.claude/settings.json' },
      'kit/.git': { folder: true },
    }),
    act: (_box, release) => {
      const dotrig = succeeding(release);
      dotrig('install --yes');
      dotrig('adopt ../home/kit --yes');
    },
  },
  {
    suffix: '-stowed',
    files: under('home', {
      'dotfiles/claude/.claude/settings.json': { json: { language: 'Dutch' } },
      'dotfiles/codex/.codex/config.toml': 'model = "gpt-6-luna"\n',
      '.claude/settings.json': { link: '../dotfiles/claude/.claude/settings.json' },
    }),
    act: (_box, release) => succeeding(release)('install --yes --from ../home/dotfiles'),
  },
];

/** Writes each home that is not yet stored under this prefix. */
export function storeHomes(prefix) {
  for (const { suffix, files, act } of HOMES) {
    const path = `${prefix}${suffix}.json`;
    if (existsSync(path)) continue;
    const box = sandbox(files);
    const before = filesOf(box);
    const others = act(box, slimRelease(box));
    const home = { interrupted: suffix === '-interrupted', before, after: filesOf(box), others };
    writeFileSync(path, `${JSON.stringify(home, null, 1)}\n`);
  }
}
