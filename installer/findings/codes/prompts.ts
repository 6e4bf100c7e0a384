import { error, info, warning } from './severity.ts';

export const PROMPTS = {
  'frontmatter-lost': error('The client cannot read the frontmatter, so every field is lost.'),
  'frontmatter-cut': error('Part of the frontmatter is lost: to ` #`, to `---`, or to a value of the wrong type.'),
  'agent-not-loaded': error('An agent lacks a usable name or description.'),
  'agent-tools-lost': error('An agent ends up with no tools, or with all of them.'),
  'tool-unknown': warning('A name in a list of tools is dropped.'),
  'tool-retired': info('A retired tool is listed beside ones that work.'),
  'skill-not-loaded': error('A skill is laid out or written in a way that the client skips.'),
  'skill-file-missing': error('A skill or command refers to a file of its own that the client will not find.'),
  'prompt-script-missing': warning('A skill or command tells the model to run a script that does not exist.'),
  'skill-override-ignored': warning("A key of `skillOverrides` names a plugin's skill, or a skill by its second name."),
  'link-awaits-setup': info(
    'A link leads to a git-ignored folder or a submodule, which a set-up step has yet to fill.',
  ),
  'name-clash': error('Two definitions share a name, and one of them is unreachable.'),
  'name-overridden': info('A definition replaces another, as it is probably meant to.'),
  'builtin-replaced': warning("A command or skill replaces one of the client's own commands."),
  'backup-loaded': warning('A backup copy loads as a command or skill.'),
  'not-a-definition': info('A README or a note lies among agents or commands.'),
  'argument-numbering': warning('A body takes `$1` or `${1}` for the first argument, which is `$0`.'),
  'placeholder-in-code': info('A `$1` in a block of code is replaced if the prompt is ever given two arguments.'),
  'placeholder-literal': info('A placeholder reaches the model as it is written.'),
  'inline-command-refused': warning(
    'An inline command needs a permission that nothing grants, which aborts the prompt.',
  ),
};
