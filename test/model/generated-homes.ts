// Homes whose agents, commands and skills compete with the kits' for names, in every way that a client allows.
import fc from 'fast-check';
import { hookGroup } from '../support/homes.ts';
import { markdown, role } from './situations.ts';

// Not `pr`: Claude Code gives that name to no plugin's skill, where the model assumes that it does.
const PROMPTS = ['ship', 'triage', 'bootstrap-agent-config', 'tidy', 'mine'];
const AGENTS = ['debugger', 'code-reviewer', 'helper', 'mine'];

const described = (mark, more = '') => markdown(`${more}description: ${mark}`, mark);
const named = (name, mark) => described(mark, `name: ${name}\n`);

/** Each gives the files of one definition. `mark` tells it from all others, and serves as a file name too. */
const PROMPT_FORMS = [
  (name, mark) => ({ [`.claude/commands/${name}.md`]: described(mark) }),
  (name, mark) => ({ [`.claude/commands/${name}/SKILL.md`]: described(mark) }),
  (name, mark) => ({ [`.claude/commands/team/${name}.md`]: mark }),
  (name, mark) => ({
    [`.claude/commands/${name}.md`]: { link: `../../dotfiles/${mark}.md` },
    [`dotfiles/${mark}.md`]: mark,
  }),
  (name, mark) => ({ [`.claude/skills/${name}/SKILL.md`]: described(mark) }),
  (name, mark) => ({ [`.claude/skills/${mark}/SKILL.md`]: named(name, mark) }),
  (name, mark) => ({
    [`.claude/skills/${mark}/.claude-plugin/plugin.json`]: `{"name": "p${mark.length}"}`,
    [`.claude/skills/${mark}/skills/inner/SKILL.md`]: named(name, mark),
  }),
  (name, mark) => ({ [`.agents/skills/${name}/SKILL.md`]: named(name, mark) }),
  (name, mark) => ({ [`.agents/skills/${mark}/SKILL.md`]: named(name, mark) }),
  (name, mark) => ({ [`.agents/skills/group/${name}/SKILL.md`]: described(mark) }),
  (name, mark) => ({ [`.codex/skills/${mark}/SKILL.md`]: named(name, mark) }),
  (name, mark) => ({ [`.codex/skills/${mark}/SKILL.md`]: markdown(`name: ${name}`, mark) }),
];

const AGENT_FORMS = [
  (name, mark) => ({ [`.claude/agents/${name}.md`]: named(name, mark) }),
  (name, mark) => ({ [`.claude/agents/team/${mark}.md`]: named(name, mark) }),
  (name, mark) => ({ [`.claude/agents/${mark}.md`]: `\uFEFF${named(name, mark).replaceAll('\n', '\r\n')}` }),
  (name, mark) => ({ [`.claude/agents/${name}.md`]: named(`other-${name}`, mark) }),
  (name, mark) => ({ [`.claude/agents/${mark}.md`]: markdown(`name: ${name}`, mark) }),
  (name, mark) => ({ [`.codex/agents/${name}.toml`]: role(name, mark) }),
  (name, mark) => ({ [`.codex/agents/team/${mark}.toml`]: role(name, mark) }),
  (name, mark) => ({ [`.codex/agents/${name}.toml`]: role(`other-${name}`, mark) }),
];

const STYLE_FORMS = [
  (name, mark) => ({ [`.claude/output-styles/${name}.md`]: mark }),
  (name, mark) => ({ [`.claude/output-styles/${mark}.md`]: named(name, mark) }),
];

const CONFIGS = [
  { '.claude/CLAUDE.md': 'Mine.\n' },
  {
    '.claude/settings.json': {
      json: { model: 'haiku', permissions: { allow: ['Bash(make *)'], deny: ['Read(.env)'] } },
    },
  },
  { '.claude/settings.json': { json: { outputStyle: 'Concise', hooks: { Stop: [hookGroup('true')] } } } },
  { '.claude/settings.json': { json: { model: 5 } } },
  { '.codex/AGENTS.md': 'Mine.\n' },
  { '.codex/config.toml': 'model = "gpt-6-luna"\n\n[profiles.deep]\nmodel = "gpt-6-luna"\n' },
  { '.codex/config.toml': 'default_permissions = ":workspace"\n' },
  { '.codex/hooks.json': { json: { hooks: { Stop: [hookGroup('true')] } } } },
];

const oneOf = (forms, names) => fc.tuple(fc.constantFrom(...forms), fc.constantFrom(...names));
const definition = fc.oneof(
  { arbitrary: oneOf(PROMPT_FORMS, PROMPTS), weight: 4 },
  { arbitrary: oneOf(AGENT_FORMS, AGENTS), weight: 3 },
  oneOf(STYLE_FORMS, ['concise', 'Concise', 'terse']),
);

/** The files of a home, by their path below it. */
export const generatedHome = fc
  .tuple(fc.array(definition, { minLength: 4, maxLength: 12 }), fc.subarray(CONFIGS))
  .map(([definitions, configs]) =>
    Object.assign({}, ...configs, ...definitions.map(([form, name], index) => form(name, `MARK_OWN_${index}_`))),
  );
