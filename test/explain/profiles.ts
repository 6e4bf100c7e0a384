// Permission profiles with what Codex lets a command do under each. test/clients/codex-sandbox.test.ts asks Codex.

export const CONFIG = 'home/.codex/config.toml';
export const PROJECT_CONFIG = 'repo/.codex/config.toml';

const NAMES = `home/.ssh/config home/.ssh/pub/key home/keys/a.pem home/keys/old/b.pem home/notes repo/.env repo/.env.example
  repo/a/.env repo/a/b/.env repo/secrets/key repo/lock repo/real`;
export const FILES = Object.fromEntries(NAMES.split(/\s+/).map((name) => [name, 'x\n']));

/** The test's home lies in the temporary folder, which `:workspace` would leave writable. */
export function profile(filesystem = '', workspace = '', base = 'extends = ":workspace"') {
  const temporary = base ? '":slash_tmp" = "read"\n":tmpdir" = "read"\n' : '';
  const table = '[permissions.kit.filesystem';
  return `default_permissions = "kit"\n[permissions.kit]\n${base}\n${table}]\n${temporary}${filesystem}\n${table}.":workspace_roots"]\n${workspace}\n`;
}

export function trust(box) {
  box.write({ [CONFIG]: `${box.read(CONFIG)}\n[projects."${box.repo}"]\ntrust_level = "trusted"\n` });
}

const SSH = profile('"~/.ssh" = "deny"');
const INEFFECTIVE = 'codex-permission-ineffective';

/** A name, the files, the access to each path (`rw`, `r` or `-`), and what doctor reports. */
export const PROFILES = [
  ['a denied folder', { [CONFIG]: SSH }, { '~/.ssh/config': '-', '~/notes': 'r', lock: 'rw', '.git/config': 'r' }],
  [
    'a mode in the same file',
    { [CONFIG]: `sandbox_mode = "read-only"\n${SSH}` },
    { '~/.ssh/config': '-', lock: 'rw' },
    'codex-value-ignored',
  ],
  ['a mode alone', { [CONFIG]: 'sandbox_mode = "read-only"\n' }, { '~/.ssh/config': 'r', lock: 'r' }],
  ['no setting, in a trusted project', { [CONFIG]: '' }, { lock: 'rw', '.git/config': 'r' }],
  [
    'globs and exact paths',
    { [CONFIG]: profile('"~/keys/*.pem" = "deny"', '"**/.env" = "deny"\n"lock" = "read"\n".git" = "write"') },
    { '~/keys/a.pem': '-', '~/keys/old/b.pem': 'r', '.env': '-', 'a/b/.env': '-', lock: 'r', '.git/config': 'rw' },
  ],
  [
    'a class that spares a file',
    { [CONFIG]: profile('', '".env.[!e]*" = "deny"\n".env.example" = "read"'), 'repo/.env.local': 'x' },
    { '.env.local': '-', '.env.example': 'r' },
  ],
  [
    'a writable folder in a denied one',
    { [CONFIG]: profile('', 'a = "deny"\n"a/b" = "write"') },
    { 'a/.env': '-', 'a/b/.env': 'rw' },
  ],
  [
    'a profile that extends another, and a project that adds to it',
    {
      [CONFIG]: `${profile('"~/.ssh" = "read"', '', 'extends = "base"')}[permissions.base]\nextends = ":read-only"\nfilesystem = { "~/.ssh" = "deny", "~/keys" = "deny" }\n`,
      [PROJECT_CONFIG]: '[permissions.kit.filesystem.":workspace_roots"]\nsecrets = "deny"\n',
    },
    { '~/.ssh/config': 'r', '~/keys/a.pem': '-', 'secrets/key': '-', lock: 'r' },
  ],
  [
    "a project's mode",
    { [CONFIG]: SSH, [PROJECT_CONFIG]: 'sandbox_mode = "read-only"\n' },
    { '~/.ssh/config': 'r' },
    'codex-permissions-off',
  ],
  [
    'a grant under a glob',
    { [CONFIG]: profile('', '"**/.env.*" = "deny"\n".env.example" = "read"') },
    { '.env.example': '-' },
    INEFFECTIVE,
  ],
  [
    'a readable folder in a denied one',
    { [CONFIG]: profile('"~/.ssh" = "deny"\n"~/.ssh/pub" = "read"') },
    { '~/.ssh/pub/key': '-' },
    INEFFECTIVE,
  ],
  [
    'a file below the depth',
    { [CONFIG]: profile('glob_scan_max_depth = 2', '"**/.env" = "deny"') },
    { 'a/.env': '-', 'a/b/.env': 'rw' },
    INEFFECTIVE,
  ],
  [
    'a trailing /** that ends at the depth',
    { [CONFIG]: profile('glob_scan_max_depth = 1\n"~/.ssh/**" = "deny"') },
    { '~/.ssh/config': '-', '~/.ssh/pub/key': 'r' },
    INEFFECTIVE,
  ],
  [
    'a glob on a link',
    { [CONFIG]: profile('', '"**/*.key" = "deny"'), 'repo/a.key': { link: 'real' } },
    { 'a.key': 'rw' },
    INEFFECTIVE,
  ],
  [
    'a link to a denied file',
    { [CONFIG]: profile('', '"**/.env" = "deny"'), 'repo/b/.env': { link: '../.env' } },
    { 'b/.env': '-' },
  ],
  ['a glob on a folder', { [CONFIG]: profile('', '"**/secrets" = "deny"') }, { 'secrets/key': 'rw' }, INEFFECTIVE],
  [
    'a variable',
    // The literal path exists: Codex fails to start now and then when a denied path's folder is missing.
    { [CONFIG]: profile('', '"$HOME/.ssh" = "deny"'), 'repo/$HOME/.ssh/config': 'x\n' },
    { '~/.ssh/config': 'r' },
    INEFFECTIVE,
  ],
  ...[
    ['nothing granted', profile('"~/.ssh" = "deny"', '', '')],
    ['only the project granted', profile('', '"." = "write"', '')],
    ['a writable file', profile('', 'lock = "write"')],
    ['a denied link', profile('', 'link = "deny"')],
  ].map(([name, config]) => [
    name,
    { [CONFIG]: config, 'repo/link': { link: 'real' } },
    { lock: '-' },
    'codex-permissions-unusable',
  ]),
].map(([name, files, access, code]) => ({ name, files: { ...FILES, ...files }, access, code }));
