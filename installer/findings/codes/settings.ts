import { error, info, warning } from './severity.ts';

export const SETTINGS = {
  'settings-syntax': error('A settings file is not a JSON object, so all of it is ignored.'),
  'settings-value': error('A value of the wrong type makes Claude Code ignore the whole file.'),
  'settings-value-ignored': info('Claude Code passes over one value and keeps the rest of the file.'),
  'settings-link-chain': warning("settings.json is a link to a link, which the client's next write breaks."),
  'permission-invalid': error('A permission rule is malformed, and skipped.'),
  'permission-list-ignored': error('Rules stand in a list other than `allow`, `ask` or `deny`, and do nothing.'),
  'permission-path-tool': error('A path rule names a tool such as Write. Only Edit and Read rules match paths.'),
  'permission-tool-unknown': warning('A permission rule names no tool.'),
  'permission-path-unmatched': warning('A path in a permission rule does not mean the path that it looks like.'),
  'permission-never-matches': warning('A permission rule is accepted, but cannot match the calls that it looks like.'),
  'permission-overruled': warning('A deny or ask rule covers all that an allow rule does, and wins.'),
  'permission-secret': warning('A permission rule holds a password or a token.'),
  'permission-redundant': info('A rule has no effect, and nothing is lost by that.'),
  'permission-untrusted': info("A project's allow rules wait until its folder is trusted."),
  'sandbox-unavailable': error('The sandbox is switched on, but a program that it needs is missing.'),
  'env-not-expanded': warning(
    'A value in `env` or `shell_environment_policy.set` holds a variable or a `~`, which stays text.',
  ),
  'mcp-invalid': error('An MCP file or server entry is malformed, so its servers are missing.'),
  'plans-folder-ignored': warning('`plansDirectory` starts with `~` or a variable, or lies outside the project.'),
  'style-unknown': error('outputStyle names no style, so none applies.'),
  'plugin-invalid': error(
    "A plugin's manifest, entry or hooks file, or the client's list of plugins, is malformed, so the plugin or a part of it is missing.",
  ),
};
