import { info, warning } from './severity.ts';

export const BOOTSTRAP = {
  'bootstrap-copy-drifted': warning('CLAUDE.md and AGENTS.md are kept as copies, and no longer say the same.'),
  'bootstrap-left-alone': warning(
    "Linking or merging a folder's instructions would lose or hide text, so `bootstrap` did neither.",
  ),
  'bootstrap-manifest-skipped': warning('A manifest is broken or unreadable, so `bootstrap` took no commands from it.'),
  'bootstrap-packages-left-out': info('A file for every package would not fit, so `bootstrap` gave some none.'),
  'bootstrap-no-commands': info('`bootstrap` recognised no command of the project, so the new CLAUDE.md lists none.'),
};
