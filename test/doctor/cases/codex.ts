import { CODEX_HOOKS, CONFIG, GUARD, markdown, script, settings, wired } from './build.ts';

const SKILL = 'home/.agents/skills/tidy/SKILL.md';
const ROLE = 'home/.codex/agents/reviewer.toml';
const ROLE_TEXT = 'name = "reviewer"\ndescription = "Reviews."\ndeveloper_instructions = "Review."\n';
const PROJECT = 'repo/.codex/config.toml';
const TOML_HOOK = '[[hooks.PreToolUse]]\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = "~/guard.sh"\n';

const hook = (...args) => ({ ...settings(wired(...args), CODEX_HOOKS), ...GUARD });
const guardedBy = (body, matcher?) => ({
  'home/guard.sh': script(`#!/bin/sh\n${body}\n`),
  ...settings(wired({}, matcher), CODEX_HOOKS),
});
const answer = (fields) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } })}'`;
const DENIAL = answer({ permissionDecision: 'deny', permissionDecisionReason: 'no' });
const trusting = (folder) => ({ [CONFIG]: `[projects."${folder}"]\ntrust_level = "trusted"\n` });

/** `[text, code]`. The real client is asked whether it starts with each. */
export const CONFIG_TEXTS = [
  ['model = "a"\nmodel = "b"', 'codex-config-syntax'],
  ['[tui]\n[tui]', 'codex-config-syntax'],
  ['project_doc_max_bytes = "65536"', 'codex-config-value'],
  ['approval_policy = "always"', 'codex-config-value'],
  ['model_reasoning_effort = ""', 'codex-config-value'],
  ['model_provider = "mine"', 'codex-config-value'],
  ['model_instructions_file = "gone.md"', 'codex-config-value'],
  ['[tui]\nstatus_line = "~/line.sh"', 'codex-config-value'],
  ['[features]\nhooks = "true"', 'codex-config-value'],
  ['[projects."/a"]\ntrust_level = "yes"', 'codex-config-value'],
  ['[mcp_servers.a]\nargs = ["x"]', 'codex-config-value'],
  ['[mcp_servers.a]\ncommand = "true"\nurl = "http://127.0.0.1"', 'codex-config-value'],
  ['[mcp_servers.a]\ncommand = "true"\nenv = { A = 1 }', 'codex-config-value'],
  ['[mcp_servers.a]\ncommand = "no-such-program"', 'program-missing'],
  ['[mcpServers.a]\ncommand = "true"', 'key-misspelt'],
  ['notify = ["no-such-program"]', 'program-missing'],
  ['notify = ["~/notify.sh"]', 'program-missing'],
  ['sandbox-mode = "read-only"', 'key-misspelt'],
  ['[tui]\nmodel = "gpt-6-luna"', 'key-misplaced'],
  ['[projects."/a"]\nsandbox_mode = "read-only"', 'key-misplaced'],
  ['network_access = true', 'key-misplaced'],
  ['model = "gpt-5-codex"', 'model-unknown'],
  ['model = "sonnet"', 'model-unknown'],
  ['model_reasoning_effort = "High"', 'codex-value-ignored'],
  ['sandbox_mode = "read-only"\ndefault_permissions = ":workspace"', 'codex-value-ignored'],
  ['[projects."~/work"]\ntrust_level = "trusted"', 'codex-value-ignored'],
  ['[profiles.cheap]\nmodel = "gpt-6-luna"', 'codex-legacy-profile'],
  ['\uFEFFmodel = "gpt-5.5"\r\nmodel_reasoning_effort = "xhigh"\r'],
  ['something_new = true'],
  ['notify = ["sh", "-c", "true"]'],
  ['model = "llama3"\nmodel_provider = "ollama"'],
  ['approval_policy = { granular = { sandbox_approval = true, rules = true, mcp_elicitations = true } }'],
  [
    '[mcp_servers.a]\ncommand = "true"\ntype = "stdio"\n[mcp_servers.a.env]\nmodel = "x"\n[mcp_servers.b]\nurl = "http://127.0.0.1"',
  ],
  ['[mcp_servers.a]\ncommand = "no-such-program"\nenabled = false'],
  ['[tui]\nstatus_line = ["git-branch"]\n[features]\nmemories = true'],
];

/** `[text, is valid]`. The real client is asked about each. */
export const RULES_TEXTS = [
  ['# Mine\nprefix_rule(\n  pattern = ["git", ["push", \'pull\']],  # both\n  decision = "prompt",\n)', true],
  ['prefix_rule(["rm"], "forbidden")\r\nprefix_rule(pattern = ["ls"], justification = "a ) b")\r', true],
  ['TOOLS = ["a"]\nfor tool in TOOLS:\n  prefix_rule(pattern = [tool])', true],
  ['prefix_rule(pattern = ["rm"], decision = "forbidden"', false],
  ['prefix_rule(pattern = ["rm], decision = "forbidden")', false],
  ['prefix_rule(pattern = ["rm"] decision = "forbidden")', false],
  ['prefix_rule(pattern = ["rm"], decision = "deny")', false],
  ['prefix_rule(pattern = ["rm"], decision = forbidden)', false],
  ['prefix_rule(pattern = "rm")', false],
  ['prefix_rule(pattern = ["rm"], reason = "no")', false],
  ['prefix_rule(\n\tpattern = ["rm"],\n)', false],
  ['  prefix_rule(pattern = ["rm"])', false],
  ['forbid rm', false],
  ['// mine', false],
];

/** `[text, loads]`. The real client is asked about each. */
export const SKILL_TEXTS = [
  [markdown('description: Use when: asked'), true],
  [markdown('description: One --- two\nmodel: haiku', 'Tidy $ARGUMENTS.'), true],
  [markdown('description: Tidies').replaceAll('\n', '\r\n'), true],
  [`\uFEFF${markdown('description: Tidies')}`, false],
  [`\n${markdown('description: Tidies')}`, false],
  ['Tidy it.\n', false],
  [markdown('name: tidy'), false],
  [markdown('description: "Tidy" it'), false],
  [markdown('description: a\ndescription: b'), false],
  [markdown('description: a\ntags:\n\t- b'), false],
  [markdown('description: a\npaths: **/*.ts'), false],
];

const VALID_SKILL = markdown('description: Tidies');

export const CODEX_CASES = [
  ...['.codex/default.rules', '.codex/agent/a.toml', '.codex/commands/a.md', '.agents/skill/a/SKILL.md'].map((name) => [
    `a stray ${name}`,
    { [`home/${name}`]: 'text\n' },
    'file-ignored',
  ]),
  ['instructions under a retired name', { 'home/.codex/instructions.md': 'Be brief.\n' }, 'file-ignored'],
  ...[
    ['["git push"], decision = "forbidden"', 'codex-rule-never-matches'],
    ['["git", ["reset --hard", "clean"]], decision = "prompt"', 'codex-rule-never-matches'],
    ['["bash", "-c", "git push"], decision = "forbidden"'],
    ['["/opt/My Tools/x"], decision = "forbidden"'],
    ['["rg", "two words"], decision = "allow"'],
  ].map(([rule, code]) => [
    `the rule ${rule}`,
    { 'home/.codex/rules/a.rules': `prefix_rule(pattern = ${rule})\n` },
    code,
  ]),
  ...CONFIG_TEXTS.map(([text, code]) => [JSON.stringify(text), { [CONFIG]: `${text}\n` }, code]),
  ...RULES_TEXTS.map(([text, valid]) => [
    JSON.stringify(text),
    { 'home/.codex/rules/a.rules': `${text}\n` },
    valid ? undefined : 'codex-rules-syntax',
  ]),
  ...SKILL_TEXTS.map(([text, loads]) => [
    JSON.stringify(text),
    { [SKILL]: text },
    loads ? undefined : 'skill-not-loaded',
  ]),
  [
    'a required server that is missing',
    { [CONFIG]: '[mcp_servers.a]\ncommand = "/gone"\nrequired = true' },
    'codex-config-value',
  ],
  ['an empty model', { [CONFIG]: 'model = ""' }, 'codex-config-value'],
  ['a folder for config.toml', { [CONFIG]: { folder: true } }, 'file-unreadable'],
  ['a link loop', { [CONFIG]: { link: 'config.toml' } }, 'file-unreadable'],
  ['a dangling config', { [CONFIG]: { link: 'gone.toml' } }, 'link-dangling'],
  [
    'a linked config and profile',
    {
      [CONFIG]: { link: '../a.toml' },
      'home/.codex/a.config.toml': { link: '../a.toml' },
      'home/a.toml': 'model = "gpt-6-luna"',
    },
  ],
  ['a profile key', { [CONFIG]: 'profile = "a"', 'home/.codex/a.config.toml': '' }, 'codex-legacy-profile'],
  [
    'a table inside a profile file',
    { 'home/.codex/a.config.toml': '[profiles.a]\nmodel = "gpt-6-luna"' },
    'codex-legacy-profile',
  ],
  ['a broken profile', { 'home/.codex/a.config.toml': 'model = gpt' }, 'codex-config-syntax'],
  ['a dot in a profile name', { 'home/.codex/gpt-6.2.config.toml': '' }, 'file-ignored'],
  [
    'a profile that adjusts a server',
    { [CONFIG]: '[mcp_servers.a]\ncommand = "true"', 'home/.codex/a.config.toml': '[mcp_servers.a]\nenabled = false' },
  ],
  ['a trusted project', (box) => ({ [PROJECT]: 'model = "gpt-6-luna"', ...trusting(box.repo) })],
  [
    'a project whose parent is trusted',
    (box) => ({ [PROJECT]: 'model = "gpt-6-luna"', ...trusting(box.root) }),
    'codex-project-untrusted',
  ],
  ['notify in a project', (box) => ({ [PROJECT]: 'notify = ["true"]', ...trusting(box.repo) }), 'key-misplaced'],
  ['a custom prompt', { 'home/.codex/prompts/ship.md': 'Ship.' }, 'file-ignored'],

  [
    'a linked SKILL.md',
    { [SKILL]: { link: '../../../SKILL.md' }, 'home/SKILL.md': VALID_SKILL },
    'codex-needs-real-file',
  ],
  [
    'a nested skill, and one of its own',
    { 'home/.agents/skills/a/b/SKILL.md': VALID_SKILL, 'home/.codex/skills/.system/c/SKILL.md': 'x' },
  ],
  [
    'two links to one skill',
    { [SKILL]: VALID_SKILL, 'home/.codex/skills/tidy': { link: '../../.agents/skills/tidy' } },
  ],
  [
    'two copies of a skill',
    { 'home/.codex/skills/tidy/SKILL.md': VALID_SKILL, [SKILL]: VALID_SKILL },
    'codex-skill-duplicate',
  ],
  [
    'a skill for the user alone',
    { [SKILL]: markdown('description: a\ndisable-model-invocation: true') },
    'codex-value-ignored',
  ],
  [
    'the same with its policy',
    {
      [SKILL]: markdown('description: a\ndisable-model-invocation: true'),
      'home/.agents/skills/tidy/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    },
  ],

  ['a subagent', { [ROLE]: `${ROLE_TEXT}model = "gpt-6-luna"\n` }],
  [
    'linked folders of subagents and rules',
    {
      'home/.codex/agents': { link: '../dots' },
      'home/.codex/rules': { link: '../dots' },
      'home/dots/a.toml': ROLE_TEXT,
      'home/dots/a.rules': 'prefix_rule(["ls"])',
    },
  ],
  ['a subagent without instructions', { [ROLE]: 'name = "a"\ndescription = "b"' }, 'codex-agent-invalid'],
  ['a subagent with tools', { [ROLE]: `${ROLE_TEXT}tools = ["Read"]` }, 'codex-agent-invalid'],
  ['a subagent with an unknown key', { [ROLE]: `${ROLE_TEXT}color = "red"` }, 'key-misspelt'],
  ['a read-only subagent', { [ROLE]: `${ROLE_TEXT}sandbox_mode = "read-only"` }, 'codex-value-ignored'],
  ['a subagent in Markdown', { 'home/.codex/agents/a.md': markdown('name: a') }, 'file-ignored'],
  ["an untrusted project's subagent", { 'repo/.codex/agents/a.toml': ROLE_TEXT }, 'codex-project-untrusted'],

  ['a hook that awaits trust', hook({}, 'Bash|Edit|Write|MultiEdit')],
  ['a hook in TOML', { [CONFIG]: TOML_HOOK, ...GUARD }],
  ['a hook in both forms', { [CONFIG]: TOML_HOOK, ...hook({}) }, 'hook-runs-twice'],
  ['hooks.json with a byte order mark', { [CODEX_HOOKS]: '\uFEFF{"hooks": {}}' }, 'hook-malformed'],
  ['hooks.json with $schema', settings({ $schema: 'a', hooks: {} }, CODEX_HOOKS), 'hook-malformed'],
  ['hooks.json with a comment', { [CODEX_HOOKS]: '// mine\n{}' }, 'hook-malformed'],
  [
    'a hook without its list',
    settings({ hooks: { Stop: [{ type: 'command', command: 'true' }] } }, CODEX_HOOKS),
    'hook-malformed',
  ],
  ['a Notification hook', hook({}, undefined, 'Notification'), 'hook-event-ignored'],
  ['a hook with args', hook({ args: ['a'] }), 'hook-field-ignored'],
  ['CLAUDE_PROJECT_DIR in a hook', hook({ command: '"$CLAUDE_PROJECT_DIR/guard.sh"' }), 'hook-command-quoting'],
  [
    "a script at the repository's root",
    { ...hook({ command: '"$(git rev-parse --show-toplevel)/a.sh"' }), 'repo/a.sh': script('#!/bin/sh\n') },
  ],
  ['a missing script', hook({ command: '~/gone.sh' }), 'hook-script-missing'],
  ...['MultiEdit', 'shell', 'Edit, Bash', 'Read'].map((matcher) => [
    `the matcher ${matcher}`,
    hook({}, matcher),
    'hook-never-matches',
  ]),
  ...['apply_patch', '(?i)bash', 'update_plan'].map((matcher) => [`the matcher ${matcher}`, hook({}, matcher)]),
  ['a denial', guardedBy(DENIAL)],
  ['a denial with exit 2', guardedBy(`${DENIAL}\nexit 2`), 'hook-cannot-block'],
  ['a denial without a reason', guardedBy(answer({ permissionDecision: 'deny' })), 'hook-cannot-block'],
  ['the answer ask', guardedBy(answer({ permissionDecision: 'ask' })), 'hook-cannot-block'],
  [
    'a guard that reads file_path',
    guardedBy('grep -q file_path.*env || exit 0\necho no >&2\nexit 2', 'Edit|Write'),
    'hook-cannot-block',
  ],
];
