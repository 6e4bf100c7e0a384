import { CODEX_HOOKS, CONFIG, GUARD, REFUSING, SETTINGS, script, settings, wired } from './build.ts';

export const LEGACY_CONFIG = `# Mine
model = "gpt-6.2-sol"
profile = "cheap"

# For small jobs
[profiles.cheap]
# Good enough
model = "gpt-6-luna" # and fast

[profiles.cheap.features]
memories = false

[tui]
animations = false
`;

/** Faults with one right answer. Where there is a guard, it is wired to every tool and refuses. */
export const FIXABLE = {
  'a run bit': { ...settings(wired({})), 'home/guard.sh': script(REFUSING, '640') },
  'line ends and a run bit': {
    ...settings(wired({})),
    'home/guard.sh': script(REFUSING.replaceAll('\n', '\r\n'), '644'),
  },
  'an event name': { ...settings(wired({}, undefined, 'pretooluse')), ...GUARD },
  'an event name beside the right one': {
    ...settings({ hooks: { ...wired({ command: 'true' }).hooks, ...wired({}, undefined, 'pre_tool_use').hooks } }),
    ...GUARD,
  },
  'stray commas that hide a Write rule': {
    [SETTINGS]: { link: '../dots/settings.json' },
    'home/dots/settings.json': script(
      '\uFEFF{\r\n\t"permissions": {"deny": ["Write(a,].txt)", "Write(probe.txt)",],},\r\n}',
      '600',
    ),
  },
  "Codex's hooks file": {
    [CODEX_HOOKS]: `\uFEFF${JSON.stringify(wired({}, undefined, 'preToolUse'))}`,
    ...GUARD,
  },
  'an event name in TOML': {
    [CONFIG]: '[[hooks.pretooluse]]\n# Mine\n[[hooks.pretooluse.hooks]]\ntype = "command"\ncommand = "~/guard.sh"\n',
    ...GUARD,
  },
  'a legacy profile': { [CONFIG]: script(LEGACY_CONFIG, '600') },
  'legacy profiles in one line': { [CONFIG]: 'profiles = { cheap = { model = "gpt-6-luna" }, b = {} } # old\n' },
  'a link checked out as text': { 'repo/CLAUDE.md': 'MARK_PROJECT\n', 'repo/AGENTS.md': 'CLAUDE.md' },
};
