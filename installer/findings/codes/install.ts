import { error, info, warning } from './severity.ts';

export const INSTALL = {
  'install-clash': info("You already have a file or value where the kit's would go. dotrig keeps yours."),
  'install-edited': info('You changed or removed something that dotrig installed. dotrig keeps your change.'),
  'install-missing': warning('A link or file that dotrig installed is gone.'),
  'install-skipped': info('Something could not be installed here, or does not carry over to Codex.'),
  'install-link-replaced': warning("One of dotrig's links was replaced with a file, and no longer follows the kit."),
  'install-stale': warning('A file that dotrig generated is older than the file that it was generated from.'),
  'install-outdated': info('The kit has changed since you installed it.'),
  'install-trust-lost': info('A hook in hooks.json changed or moved up, so Codex asks about it again.'),
  'install-protection-off': warning(
    'The guard or all the deny rules are gone from a settings file, although you did not disable them with dotrig.',
  ),
  'install-lost': warning(
    'A deleted or overwritten file held work of yours. dotrig restores what its journal has, and names the rest.',
  ),
  'install-settings-untracked': warning('settings.json links to a file that `git clean` would delete.'),
  'install-record-lost': warning("dotrig's files are in a client's folder, and its record of them is gone."),
  'install-left-behind': info(
    'You edited a kit that is going out of use. The edits stay in the kit, but stop applying.',
  ),
  'install-in-repository': info(
    'A link of yours leads into a git repository, so files that dotrig installs appear there as untracked.',
  ),
  'install-comes-back': info('`--skip` replaces an earlier choice, so items that were off come back.'),
  'install-interrupted': error('A run was killed before it ended.'),
  'install-unreadable': error("dotrig's record, your kit or a file that they name cannot be read."),
  'kit-link-unusable': warning('A link in your kit is broken or leads outside the kit, so it is left out.'),
  'kit-machine-state': info("Your kit holds a client's trust or other machine state, which is never installed."),
  'kit-left-out': info('Your kit holds configuration that dotrig cannot install, such as a chezmoi template.'),
  'kit-not-taken': info(
    'Your kit holds hidden files, machine state or a second folder for one client. dotrig does not install them.',
  ),
  'adopt-ignored': warning('git ignores a file in your kit, so no other machine would get it.'),
  'plugin-absent': info('Your settings switch a plugin on, and the client has yet to install it.'),
  'adopt-in-place': info(
    'Another tool or repository manages these files, so `adopt` copies them and leaves them there.',
  ),
  'adopt-clients': info('`adopt` takes something that only Claude Code has, and says whether Codex will get it too.'),
  'kit-not-pulled': info('Your kit follows no remote branch, so `update` applies it as it is.'),
  'kit-clone-kept': info('A clone holds work that its remote lacks, so it stays on the disk.'),
  'kit-project-hook': info('A hook of a kit or a source works only in its own project, so it is left out.'),
  'source-missing': warning('A source is not on this machine, or not at its pinned commit.'),
  'source-incomplete': warning('A plugin or a submodule that a source points to could not be fetched.'),
  'source-not-taken': info('A source holds something that dotrig does not install.'),
  'source-project-setup': info(
    'A source holds only the set-up of its own project. Its instructions and settings will apply in all your projects.',
  ),
  'source-clash': info(
    "A source's item has the same name as one in a kit or another source. Your kit wins over a source, and a later source over an earlier one or the built-in kit.",
  ),
  'source-hidden-text': warning("A source's prompt holds invisible or direction-changing characters."),
  'install-conversion': info('Codex gets an item without a limit or a setting that it has in Claude Code.'),
  'adopt-left': info('`adopt` leaves something on this machine.'),
  'adopt-secret': warning('Something seems to hold a secret, so `adopt` leaves it on this machine unless you name it.'),
};
