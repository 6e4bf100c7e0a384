import { info, warning } from './severity.ts';

export const BOOTSTRAP = {
  'bootstrap-copy-drifted': warning('CLAUDE.md and AGENTS.md are kept as copies, and no longer say the same.'),
  'bootstrap-drift': warning('Claude Code and Codex get different configuration from the project.'),
  'bootstrap-edited': warning('Something that `bootstrap` made was edited, and differs from its original.'),
  'bootstrap-limit': info(
    'A file that `bootstrap` writes takes effect only in some cases, such as once Codex trusts the project.',
  ),
  'bootstrap-not-shared': info('A skill, an agent, a server or a folder of the project reaches only one client.'),
  'bootstrap-sharing-failed': warning('A file that `bootstrap` has to keep in step cannot be read or written.'),
  'bootstrap-left-alone': warning(
    "Linking or merging a folder's instructions would lose or hide text, so `bootstrap` did neither.",
  ),
  'bootstrap-manifest-skipped': warning('A manifest is broken or unreadable, so `bootstrap` took no commands from it.'),
  'bootstrap-packages-left-out': info(
    'An instruction file for every package would not fit the budget, so `bootstrap` left some packages without one.',
  ),
  'bootstrap-no-commands': info('`bootstrap` recognised no command of the project, so the new CLAUDE.md lists none.'),
};
