import { readdirSync } from 'node:fs';
import { parse } from 'smol-toml';
import { agent, hookGroup, skill, succeed } from './homes.ts';
import { commitAll, under } from './kits.ts';

export const SOURCES = 'home/.config/dotrig/sources.toml';

export const skillsAt = (...folders) =>
  Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, skill(folder.split('/').at(-1))]));
export const manifest = (name, more = {}) => ({ '.claude-plugin/plugin.json': { json: { name, ...more } } });
export const marketplace = (...plugins) => ({
  '.claude-plugin/marketplace.json': { json: { name: 'market', owner: { name: 'me' }, plugins } },
});

/** One of each thing that a plugin can have. */
export const PLUGIN = {
  ...manifest('tools'),
  'skills/lint/SKILL.md': skill('lint', 'MARK_lint: see ${CLAUDE_PLUGIN_ROOT}/notes.md'),
  ...skillsAt('skills/plain'),
  'agents/critic.md': agent('critic'),
  'commands/git/sync.md': 'MARK_sync $ARGUMENTS\n',
  'notes.md': 'MARK_NOTES\n',
  'hooks/hooks.json': { json: { hooks: { SessionStart: [hookGroup('"${CLAUDE_PLUGIN_ROOT}/hooks/hello.sh"')] } } },
  'hooks/hello.sh': { text: '#!/bin/sh\necho MARK_PLUGIN_HOOK\n', mode: '755' },
  '.mcp.json': { json: { mcpServers: { notes: { command: 'cat', args: ['${CLAUDE_PLUGIN_ROOT}/notes.md'] } } } },
};

export const PDF = 'home/.claude/skills/pdf/SKILL.md';
export const newPdf = (mark) => ({ 'skills/pdf/SKILL.md': skill('pdf', mark) });

export const TEAM = {
  'claude/CLAUDE.md': 'MARK_TEAM\n',
  'claude/agents/planner.md': agent('planner', 'MARK_TEAM_PLANNER'),
  'claude/settings.json': { json: { language: 'Dutch', permissions: { deny: ['Bash(shred *)'] } } },
};

/** Writes the files into a repository of that name, commits them, and returns its URL. */
export function publish(box, name, files, message?) {
  box.write(under(name, files));
  return commitAll(box, name, message);
}

export const add = (box, ...args) => succeed(box, ['add', '--yes', ...args]);
export const headOf = (box, name) => box.git('rev-parse HEAD', name);
export const entriesIn = (box, file = SOURCES) => parse(box.read(file)).sources;

/** What a client has of the sources, by `status`. */
export function installed(box, client = 'claude', options?) {
  const own = box
    .report('status', options)
    .items.filter((one) => one.client === client && !['builtin', 'kit'].includes(one.source));
  return [...new Set<string>(own.filter(({ state }) => state === 'installed').map(({ item }) => item))].sort();
}

export function checkouts(box) {
  const folder = 'home/.local/share/dotrig/sources';
  return box.exists(folder) ? readdirSync(box.path(folder)) : [];
}

/** All but the journal and the records. git's own files change when it merely looks. */
export function homeOf(box) {
  const entries = Object.entries(box.snapshot('home', { skip: ['.local/state'] }));
  return Object.fromEntries(entries.filter(([name]) => name !== '.local' && !name.includes('/.git/')));
}
