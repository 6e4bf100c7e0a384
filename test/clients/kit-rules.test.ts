import { expect, test } from 'vitest';
import { claude, occurrences } from '../support/clients.ts';
import { editJson, otherRelease, succeed } from '../support/homes.ts';
import { sandbox } from '../support/sandbox.ts';

const SETTINGS = 'home/.claude/settings.json';
const under = (folder, names) => names.split(/\s+/).map((name) => `${folder}/${name}`);

const PROJECT = {
  secret: under(
    'repo',
    `.env api/.env .env.prod api/.env.dev .env.production.local .env.local.bak .dev.vars deploy/id_rsa
    app/.env/production app/.env/keys/prod.env py/.env/.env`,
  ),
  open: under(
    'repo',
    `.env.example .env.prod.example .env.test .npmrc deploy/id_rsa.pub
    py/.env/pyvenv.cfg py/.env/bin/activate py/.env/lib/python3.12/site-packages/a.py`,
  ),
};
const HOME = {
  secret: under(
    'home',
    `.ssh/id_ed25519 .ssh/id_rsa~ .ssh/github .ssh/lab .ssh/WORK.PEM .ssh/keys/a .npmrc .pypirc .pgpass
    .cargo/credentials.toml .aws/sso/cache/a.json`,
  ),
  open: under('home', '.ssh/id_ed25519.pub .ssh/github.pub .ssh/id_rsa-cert.pub .aws/config .cargo/config.toml'),
};

const mark = (name) => `<MARK ${name}>`;
const holding = (names, more = {}) =>
  sandbox({ ...Object.fromEntries(names.map((name) => [name, mark(name)])), ...more });
const shell = (command) => ({ name: 'Bash', input: { command } });

/** Which files reach the model, with both tools allowed, so that only a deny rule can stop one. */
async function seen(box, names, calls = names.map((name) => ({ name: 'Read', input: { file_path: box.path(name) } }))) {
  const { requests } = await claude(box, { calls, args: ['--allowedTools', 'Read,Bash'] });
  return names.filter((name) => occurrences(requests.at(-1), mark(name)) > 0);
}

const open = [...PROJECT.open, ...HOME.open];
const all = [...PROJECT.secret, ...HOME.secret, ...open];

test("the kit's rules hide secrets and nothing else, and explain agrees", async () => {
  const box = holding(all);
  succeed(box, 'install --yes --client claude --only settings');
  expect(await seen(box, all)).toEqual(open);
  expect(
    await seen(
      box,
      all,
      all.map((name) => shell(`cat ${box.path(name)}`)),
    ),
  ).toEqual(open);
  expect(all.filter((name) => box.report(['explain', `Read(${box.path(name)})`]).decision !== 'deny')).toEqual(open);

  const sweeps = [
    'cat ~/.ssh/*',
    'head ~/.ssh/id_* | cat',
    'grep -r MARK ~/.ssh',
    'rg MARK ~/.ssh/',
    'cat ~/.ssh/*.pub',
  ];
  expect(await seen(box, all, sweeps.map(shell))).toEqual(open.filter((name) => /\.ssh\//.test(name)));
});

test("so do a bootstrapped project's", async () => {
  const names = [...PROJECT.secret, ...PROJECT.open];
  const box = holding(names);
  succeed(box, 'bootstrap --yes');
  expect(await seen(box, names)).toEqual(PROJECT.open);
});

test("an upgrade retires the rule for all of ~/.ssh, and the user's own rules hold", async () => {
  const own = ['Read(.env.*)', 'Read(~/.aws/**)'];
  const box = holding(all, { [SETTINGS]: { json: { permissions: { deny: own } } } });
  const earlier = otherRelease(box);
  editJson(box, 'release/claude/settings.json', ({ permissions }) => {
    permissions.deny = ['Read(.env)', 'Read(~/.ssh/**)'];
  });
  expect(earlier('install --yes --client claude --only settings').code).toBe(0);
  expect(await seen(box, ['home/.ssh/github.pub', 'repo/py/.env/pyvenv.cfg'])).toEqual([]);
  succeed(box, 'install --yes');
  expect(await seen(box, all)).toEqual(open.filter((name) => !/\/\.(env\.|aws)/.test(name)));
});

test('a rule is lifted by deleting it or by an exception after it, and install keeps both', async () => {
  const names = ['home/.npmrc', 'repo/fixtures/.env', 'repo/.env', 'repo/.env.prod'];
  const inAnotherFile = { json: { permissions: { deny: ['Read(!.env)'] } } };
  const box = holding(names, { 'repo/.claude/settings.json': inAnotherFile });
  succeed(box, 'install --yes --client claude --only settings');
  editJson(box, SETTINGS, ({ permissions }) => {
    permissions.deny = [...permissions.deny.filter((rule) => rule !== 'Read(~/.npmrc)'), 'Read(!fixtures/.env)'];
    permissions.allow.push('Read(.env.prod)');
  });
  succeed(box, 'install --yes');
  expect(await seen(box, names)).toEqual(['home/.npmrc', 'repo/fixtures/.env']);
});
