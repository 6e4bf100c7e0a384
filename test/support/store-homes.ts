import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { agent, LIVED_IN, otherRelease, skill } from './homes.ts';
import { KIT, under } from './kits.ts';
import { sandbox } from './sandbox.ts';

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

function store(path, interrupted, act) {
  const box = sandbox(HOME);
  const before = filesOf(box);
  act(box, slimRelease(box));
  writeFileSync(path, `${JSON.stringify({ interrupted, before, after: filesOf(box) }, null, 1)}\n`, { flag: 'wx' });
}

/** Writes PREFIX.json and PREFIX-interrupted.json. */
export function storeHomes(prefix) {
  store(`${prefix}.json`, false, (_box, dotrig) => {
    dotrig('install --yes --on-conflict replace --codex-model gpt-6-sol');
    dotrig('install --yes --from ../home/kit');
    dotrig('adopt ../home/kit --yes --only commands,hooks');
  });
  store(`${prefix}-interrupted.json`, true, (_box, dotrig) => {
    dotrig('install --yes --client claude');
    const env = { NODE_OPTIONS: `--require ${join(import.meta.dirname, 'sabotage.cjs')}`, SABOTAGE: 'kill:40' };
    dotrig('install --yes --client claude,codex', { env });
  });
}
