import { GUARD, markdown, script, settings, wired } from './build.ts';

export const AGENT = 'home/.claude/agents/helper.md';
const COMMAND = 'home/.claude/commands/ship.md';
const SKILL = 'home/.claude/skills/ship/SKILL.md';
const PLUGIN = { 'home/.claude/skills/kit/.claude-plugin/plugin.json': '{"name": "kit"}' };

const described = (description) => markdown(`name: helper\ndescription: ${description}`);
const agent = (more) => ({ [AGENT]: described(`Helps\n${more}`) });
const command = (body, more = '') => ({ [COMMAND]: markdown(`description: Ships\n${more}`, body) });
const PLAIN = markdown('description: Ships');

/** `[name, text, code]`. The real client is asked whether it lists each of these agents. */
export const AGENT_TEXTS = [
  ['a colon in a value', described('Use when: asked')],
  ['a backtick first', described('`git` helper')],
  ['a tab-indented list', described('Helps\ntools:\n\t- Read')],
  ['a repeated key', described('Helps\ndescription: Helps more')],
  ['unknown keys', described('Helps\nversion: 2\nmode: subagent\ntags: [a]')],
  ['a space after the fence', described('Helps').replace('---', '--- ')],
  ['an empty body', '---\nname: helper\ndescription: Helps\n---\n'],
  ['a block of text', described('|\n  Helps.\n  <example>user: fix #1</example>')],
  ['a quoted #', described('"Fixes #12"')],
  ['a comment after the model', described('Helps\nmodel: haiku # cheap')],
  ['a blank line first', `\n${described('Helps')}`, 'frontmatter-lost'],
  ['a comment first', `<!-- mine -->\n${described('Helps')}`, 'frontmatter-lost'],
  ['an unclosed quote', described('"Helps'), 'frontmatter-lost'],
  ['an apostrophe in single quotes', described("'it's good'"), 'frontmatter-lost'],
  ['a continuation with a colon', described('Helps\n  user: fix it'), 'frontmatter-lost'],
  ['no space after a colon', described('Helps\nmodel:haiku'), 'frontmatter-lost'],
  ['no frontmatter', 'You help.\n', 'agent-not-loaded'],
  ['Name with a capital', markdown('Name: helper\ndescription: Helps'), 'agent-not-loaded'],
  ['a list for a description', described('[helps]'), 'agent-not-loaded'],
  ['a colon in the name', markdown('name: team:helper\ndescription: Helps'), 'agent-not-loaded'],
  ['# in the description', described('Fixes issue #12'), 'frontmatter-cut'],
];

export const CLAUDE_PROMPT_CASES = [
  ...AGENT_TEXTS.map(([name, text, code]) => [`an agent with ${name}`, { [AGENT]: text }, code]),
  ['an agent with spaces in its name', { [AGENT]: markdown('name: My Helper\ndescription: Helps') }],
  ['a README among agents', { 'home/.claude/agents/README.md': '# My agents\n' }],
  ['a backup of an agent', { ...agent(''), [`${AGENT}.bak`]: described('Helps') }],
  ['an agent with another extension', { 'home/.claude/agents/helper.markdown': described('Helps') }, 'file-ignored'],
  ...['helper.txt', 'helper.md.txt', 'helper.yaml', 'helper'].map((name) => [
    `an agent saved as ${name}`,
    { [`home/.claude/agents/${name}`]: described('Helps') },
    'file-ignored',
  ]),
  ['other files among agents', { 'home/.claude/agents/notes.txt': 'To do\n', 'home/.claude/agents/.keep': '' }],
  ...[
    ['Fix issue ${1}.', 'argument-numbering'],
    ['Fix $ARGUMENTS, not ${1}.'],
    ['Write:\n\n```sh\necho "${1}"\n```'],
  ].map(([body = '', code]) => [
    `a command with a hint and ${JSON.stringify(body)}`,
    { 'home/.claude/commands/fix.md': markdown('argument-hint: <issue>', body) },
    code,
  ]),
  ...[
    ['See (@docs/a.md).', 'import-unrecognised'],
    ['see:@docs/a.md', 'import-unrecognised'],
    ['@"docs/a.md"', 'import-unrecognised'],
    ['<important>\n@docs/a.md\n</important>', 'import-unrecognised'],
    ['@docs/a.md\n\nAs said (@docs/a.md).'],
    ['`@docs/a.md`, \\@docs/a.md and me@docs/a.md\n\n```\n@docs/a.md\n```\n\n<!-- @docs/a.md -->\n\n    @docs/a.md'],
    ['Ask (@docs/gone.md).'],
  ].map(([text, code]) => [
    `instructions with ${JSON.stringify(text)}`,
    { 'repo/CLAUDE.md': `${text}\n`, 'repo/docs/a.md': 'More.\n' },
    code,
  ]),
  ['a folder named agent', { 'home/.claude/agent/helper.md': described('Helps') }, 'file-ignored'],
  ['a dangling folder of agents', { 'home/.claude/agents': { link: '../gone' } }, 'link-dangling'],
  ['a folder that links to itself', { ...agent(''), 'home/.claude/agents/again': { link: '.' } }],
  ["a project's agent over the user's", { ...agent(''), 'repo/.claude/agents/helper.md': described('Helps here') }],
  ['an agent named like a built-in one', { [AGENT]: markdown('name: Explore\ndescription: Explores') }],
  ...['tools:', 'tools: read, grep', 'tools: LS', 'allowedTools: Read'].map((line) => [
    `an agent with ${line}`,
    agent(line),
    'agent-tools-lost',
  ]),
  ...['tools: Read, MultiEdit', 'disallowedTools: write'].map((line) => [
    `an agent with ${line}`,
    agent(line),
    'tool-unknown',
  ]),
  ...[
    'tools: "*"',
    'tools: *',
    'tools: [Read, Bash]',
    'tools: Read, Grep, Glob, Bash, LS, TodoWrite',
    'tools: Bash(git diff *), Agent(a, b), mcp__a__b',
    'disallowedTools: Write',
    'model: opus[1m]',
  ].map((line) => [`an agent with ${line}`, agent(line)]),
  ['an agent with disallowed-tools', agent('disallowed-tools: Write'), 'key-misspelt'],
  ['an agent with an unknown model', agent('model: sonnet-4.5'), 'model-unknown'],

  ['two argument hints', command('Ship $0 to $1.', 'argument-hint: [a] [b]')],
  ['a list for a description', { [COMMAND]: markdown('description: [ships]') }, 'frontmatter-cut'],
  ['a command that opens with a rule', { [COMMAND]: '---\n\nShip it.\n' }],
  ...['Ship $1.', 'Ship $1 to $2.', '```sh\necho "$1"\n```'].map((body) => [
    `the body ${body}`,
    command(body),
    'argument-numbering',
  ]),
  ...[
    '$ARGUMENTS',
    '$ARGUMENTS[0] and $1',
    'It costs $1.50, or $1,000.',
    '\\$1 and ${1}',
    "awk '{print $1}'",
    "awk -F: '{ print $1, $2 }'",
  ].map((body) => [`the body ${body}`, command(body)]),
  ['named arguments', command('Ship $pr for $who.', 'arguments: [pr, who]')],
  ['read-only inline commands', command('!`git status --short` and !`git diff | head -5`')],
  ['an allowed inline command', command('!`touch a && npm test`', 'allowed-tools: Bash(touch:*), Bash(npm test)')],
  [
    'an inline command that settings allow',
    { ...command('!`touch a`'), ...settings({ permissions: { allow: ['Bash(touch *)'] } }) },
  ],
  ['an inline command without a rule', command('Stamp: !`touch a`'), 'inline-command-refused'],
  [
    'an inline command with the wrong rule',
    command('!`git push`', 'allowed-tools: Bash(git status:*)'),
    'inline-command-refused',
  ],
  [
    'an inline command under a bypass mode that is disabled',
    {
      ...command('!`touch a`'),
      ...settings({ permissions: { defaultMode: 'bypassPermissions', disableBypassPermissionsMode: 'disable' } }),
    },
    'inline-command-refused',
  ],
  ['the skill folder in a command', command('Run ${CLAUDE_SKILL_DIR}/a.sh'), 'skill-file-missing'],
  [
    "a project's command under the user's",
    { 'repo/.claude/commands/ship.md': 'Ship here.', [COMMAND]: PLAIN },
    'name-clash',
  ],
  [
    "a project's skill under the user's",
    { 'repo/.claude/skills/ship/SKILL.md': 'Ship here.', [SKILL]: PLAIN },
    'name-clash',
  ],
  [
    "the user's command under a project's skill",
    { [COMMAND]: 'Ship.', 'repo/.claude/skills/ship/SKILL.md': PLAIN },
    'name-clash',
  ],
  ['two links to one command', { 'home/.claude/commands/z.md': { link: 'ship.md' }, [COMMAND]: PLAIN }, 'name-clash'],
  ['a command named clear', { 'home/.claude/commands/clear.md': PLAIN }, 'builtin-replaced'],
  ['a command named cost', { 'home/.claude/commands/cost.md': PLAIN }],
  ['a hidden command', { 'home/.claude/commands/.old.md': PLAIN }, 'backup-loaded'],
  ['a backup of a skill', { 'home/.claude/skills/ship.bak/SKILL.md': PLAIN }, 'backup-loaded'],
  ['a skill named after its folder', { 'home/.claude/skills/ship/ship.md': PLAIN }, 'skill-not-loaded'],
  ['a dangling skill', { 'home/.claude/skills/ship': { link: '../gone' } }, 'link-dangling'],
  ['a skill without frontmatter', { [SKILL]: 'Ship it.\n' }],
  [
    'a skill with material',
    { [SKILL]: PLAIN, 'home/.claude/skills/ship/examples/a/SKILL.md': PLAIN, 'home/.claude/skills/README.md': 'Mine' },
  ],
  [
    'a linked SKILL.md that needs nothing else',
    { [SKILL]: { link: '../../../kit/SKILL.md' }, 'home/kit/SKILL.md': PLAIN },
  ],
  [
    'a linked SKILL.md that needs its notes',
    { [SKILL]: { link: '../../../kit/SKILL.md' }, 'home/kit/SKILL.md': 'Read notes.md.', 'home/kit/notes.md': 'x' },
    'skill-file-missing',
  ],
  ['a style with broken frontmatter', { 'home/.claude/output-styles/a.md': markdown('name: "A') }, 'frontmatter-lost'],

  [
    'a plugin under skills',
    {
      ...PLUGIN,
      'home/.claude/skills/kit/skills/ship/SKILL.md': PLAIN,
      'home/.claude/skills/kit/a.sh': script('#!/bin/sh\n'),
      ...settings(wired({ command: '"${CLAUDE_PLUGIN_ROOT}/a.sh"' }), 'home/.claude/skills/kit/hooks/hooks.json'),
      [COMMAND]: PLAIN,
    },
  ],
  ["a plugin's CLAUDE.md", { 'home/.claude/skills/kit/CLAUDE.md': 'Be brief.', ...PLUGIN }, 'file-ignored'],
  [
    "a plugin's permissions",
    { ...settings({ permissions: {} }, 'home/.claude/skills/kit/settings.json'), ...PLUGIN },
    'key-misplaced',
  ],
  [
    "a plugin's copy of a hook",
    { ...settings(wired({}), 'home/.claude/skills/kit/hooks/hooks.json'), ...PLUGIN, ...settings(wired({})), ...GUARD },
    'hook-runs-twice',
  ],
];
