import { error, info, warning } from './severity.ts';

export const PROMPTS = {
  'frontmatter-lost': error('The client cannot read the frontmatter, so every field is lost.'),
  'frontmatter-cut': error(
    'Part of the frontmatter is lost, because a value contains ` #` or `---`, or has the wrong type.',
  ),
  'agent-not-loaded': error('An agent lacks a usable name or description.'),
  'agent-tools-lost': error('An agent ends up with no tools, or with all of them.'),
  'tool-unknown': warning('A list of tools names one that does not exist, so Claude Code drops the name.'),
  'tool-retired': info('A retired tool is listed beside ones that work.'),
  'skill-not-loaded': error('A skill is laid out or written in a way that the client skips.'),
  'skill-file-missing': error('A skill or command refers to a file of its own that the client will not find.'),
  'prompt-script-missing': warning('A skill or command tells the model to run a script that does not exist.'),
  'skill-override-ignored': warning(
    "A key of `skillOverrides` names a plugin's skill, or uses a skill's alias, and has no effect.",
  ),
  'link-awaits-setup': info('A link leads to a git-ignored folder or a submodule, which is not there yet.'),
  'name-clash': error('Two agents, commands, skills or styles share a name, so only one can be used.'),
  'name-overridden': info('An agent, command, skill or style replaces another of its name, probably on purpose.'),
  'builtin-replaced': warning("A command or skill replaces one of the client's own commands."),
  'backup-loaded': warning('A backup copy loads as a command or skill.'),
  'not-a-definition': info('A README or a note is in the folder of agents or commands.'),
  'argument-numbering': warning('A prompt uses `$1` or `${1}` for its first argument. The first argument is `$0`.'),
  'placeholder-in-code': info('A `$1` in a block of code is replaced if the prompt is ever given two arguments.'),
  'placeholder-literal': info('The client does not replace a placeholder, so the model sees it as literal text.'),
  'inline-command-refused': warning(
    'An inline command needs a permission that no rule grants, so the command or skill fails.',
  ),
};
