import { error, info, warning } from './severity.ts';

export const HOOKS = {
  'hook-malformed': error('A hook has the wrong shape. The client skips the hook, or ignores its whole file.'),
  'hook-event-ignored': error('The event is misspelt, or this client does not have it.'),
  'hook-event-unknown': warning('dotrig does not know the event.'),
  'hook-never-matches': error('The matcher or the `if` condition can never match.'),
  'hook-matcher-suspect': warning('The matcher matches more or less than it seems to.'),
  'hook-field-ignored': warning('A field of a hook has no effect in that position, or in that client.'),
  'hook-note': info('A hook runs, but a detail such as its timeout may not do what you expect.'),
  'hook-command-syntax': error('The command is not valid for the shell that runs it.'),
  'hook-command-quoting': error('Quoting, or an unset variable, keeps the command from finding its script.'),
  'hook-script-missing': error('The script of a hook or status line does not exist.'),
  'hook-script-not-executable': error('The script is run directly, but is not executable.'),
  'hook-script-crlf': error('The script has Windows line ends.'),
  'hook-script-interpreter': error(
    "The program on the script's #! line is not installed, or a byte order mark hides the line.",
  ),
  'hook-script-syntax': warning('The shell script does not parse, or needs Bash and is run by dash.'),
  'hook-cannot-block': warning('A hook tries to block a tool call in a way that the client does not honour.'),
  'hook-variable-unset': warning('A hook reads its event, or a path, from a variable that the client never sets.'),
  'hook-not-in-worktree': warning("Git ignores a hook's settings or script, so a worktree lacks it."),
  'hook-runs-twice': warning('The same command is set up twice for one event.'),
  'hooks-disabled': warning("Hooks are defined, and a setting of yours or an administrator's turns them off."),
  'hook-untrusted': info('Codex runs a hook only once you have trusted it.'),
};
