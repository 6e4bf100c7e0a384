import { agent, LIVED_IN, skill } from './homes.ts';

const OWN = { 'home/.claude/CLAUDE.md': 'MARK_OWN_CLAUDE\n', 'home/.codex/AGENTS.md': 'MARK_OWN_CODEX\n' };
const BOTH = 'MARK_OWN_CLAUDE MARK_OWN_CODEX\n';

function moved(from, to) {
  return Object.fromEntries(Object.entries(LIVED_IN).map(([name, file]) => [name.replace(from, to), file]));
}

function saved(
  settings,
  config,
  instructions = 'MARK_OWN_CODEX\n',
  hooks = settings.replace(/"model": ?"haiku"/, '"hooks": {}'),
) {
  const codex = {
    'home/.codex/config.toml': config,
    'home/.codex/AGENTS.md': instructions,
    'home/.codex/hooks.json': hooks,
  };
  return { files: { ...OWN, 'home/.claude/settings.json': settings, ...codex } };
}

/** Homes as people keep them. Unless `bare`, each client has a marked instruction of the user's. */
export const KEPT_HOMES = {
  fresh: { files: {}, bare: true },
  'lived in': { files: LIVED_IN },
  '~/.claude linked into a dotfiles repository': {
    files: { ...moved('home/.claude', 'home/dotfiles/claude'), 'home/.claude': { link: 'dotfiles/claude' } },
  },
  'folders linked': {
    files: {
      ...OWN,
      'home/dotfiles/agents/mine.md': agent('mine'),
      'home/.claude/agents': { link: '../dotfiles/agents' },
      'home/.claude/skills/mine/SKILL.md': skill('mine'),
      'home/.agents/skills': { link: '../.claude/skills' },
    },
  },
  'single files linked': {
    files: {
      'home/dotfiles/settings.json': '{ "model": "haiku" }\n',
      'home/dotfiles/CLAUDE.md': 'MARK_OWN_CLAUDE\n',
      'home/dotfiles/AGENTS.md': 'MARK_OWN_CODEX\n',
      'home/dotfiles/config.toml': 'model = "gpt-6-luna"\n',
      'home/.claude/settings.json': { link: '../dotfiles/settings.json' },
      'home/.claude/CLAUDE.md': { link: '../dotfiles/CLAUDE.md' },
      'home/.codex/AGENTS.md': { link: '../dotfiles/AGENTS.md' },
      'home/.codex/config.toml': { link: '../dotfiles/config.toml' },
    },
  },
  'read-only files linked': {
    files: {
      'store/settings.json': { text: '{}\n', mode: '444' },
      'store/AGENTS.md': { text: 'MARK_OWN_CODEX\n', mode: '444' },
      'home/.claude/CLAUDE.md': 'MARK_OWN_CLAUDE\n',
      'home/.claude/settings.json': { link: '../../store/settings.json' },
      'home/.codex/AGENTS.md': { link: '../../store/AGENTS.md' },
    },
  },
  'one file behind both': {
    files: {
      'home/dotfiles/notes.md': BOTH,
      'home/.claude/CLAUDE.md': { link: '../dotfiles/notes.md' },
      'home/.codex/AGENTS.md': { link: '../dotfiles/notes.md' },
    },
  },
  'AGENTS.md linked to CLAUDE.md': {
    files: { 'home/.claude/CLAUDE.md': BOTH, 'home/.codex/AGENTS.md': { link: '../.claude/CLAUDE.md' } },
  },
  'CLAUDE.md linked to AGENTS.md': {
    files: { 'home/.codex/AGENTS.md': BOTH, 'home/.claude/CLAUDE.md': { link: '../.codex/AGENTS.md' } },
  },
  'CLAUDE.md importing AGENTS.md': {
    files: { 'home/.codex/AGENTS.md': BOTH, 'home/.claude/CLAUDE.md': '@~/.codex/AGENTS.md\n' },
  },
  'a chain through AGENTS.md': {
    files: {
      'home/dotfiles/notes.md': BOTH,
      'home/.codex/AGENTS.md': { link: '../dotfiles/notes.md' },
      'home/.claude/CLAUDE.md': { link: '../.codex/AGENTS.md' },
    },
  },
  'an override for Codex': {
    files: { ...OWN, 'home/.codex/AGENTS.md': 'Hidden.\n', 'home/.codex/AGENTS.override.md': 'MARK_OWN_CODEX\n' },
  },
  'dangling links': {
    bare: true,
    files: {
      'home/dotfiles': { folder: true },
      'home/.claude/CLAUDE.md': { link: '../gone/CLAUDE.md' },
      'home/.claude/settings.json': { link: '../dotfiles/settings.json' },
      'home/.claude/agents/debugger.md': { link: 'gone.md' },
      'home/.claude/commands': { link: '../gone/commands' },
      'home/.codex/AGENTS.md': { link: '../gone/AGENTS.md' },
      'home/.codex/config.toml': { link: '../gone/config.toml' },
    },
  },
  'AGENTS.md waiting for CLAUDE.md': {
    bare: true,
    files: { 'home/.codex/AGENTS.md': { link: '../.claude/CLAUDE.md' } },
  },
  'CLAUDE_CONFIG_DIR, CODEX_HOME and XDG_STATE_HOME': {
    files: moved(/home\/\.(claude|codex)/, 'else where/$1'),
    env: (box) => ({
      CLAUDE_CONFIG_DIR: box.path('else where/claude'),
      CODEX_HOME: box.path('else where/codex'),
      XDG_STATE_HOME: box.path('state'),
    }),
  },
  'BOM and CRLF': saved(
    '\uFEFF{\r\n  "model": "haiku"\r\n}\r\n',
    '\uFEFF# mine\r\nmodel = "gpt-6-luna"\r\n',
    '\uFEFFMARK_OWN_CODEX\r\n',
  ),
  'tabs, and no final newline': saved('{\n\t"model": "haiku"\n}', 'model\t=\t"gpt-6-luna"', 'MARK_OWN_CODEX'),
  'one line, dotted keys and inline tables': saved(
    '{"model":"haiku"}',
    'tui.animations = false\nmcp_servers = { a = { command = "true" } }\n',
  ),
  'a table first': saved('{ }', '# About the screen\n[tui]\nanimations = false\n'),
  'empty files': { files: { ...saved('', '', '').files, 'home/.claude/CLAUDE.md': '' }, bare: true },
};
