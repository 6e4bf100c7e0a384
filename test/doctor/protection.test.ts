import { stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { LOCAL, PROJECT, USER } from '../explain/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { script, settings, wired } from './cases/build.ts';
import { codes, examineHere, problems } from './support.ts';

const REPOSITORY = { 'repo/.git/HEAD': 'ref: refs/heads/main\n' };
const problemsWith = async (files) => problems(await examineHere(sandbox({ ...REPOSITORY, ...files }, { git: false })));
const codesWith = async (files) => (await problemsWith(files)).map(({ code }) => code);
const rules = (permissions, path?) => settings({ permissions }, path);
const rows = (text) => text.split('\n').map((line) => /^\s*(\w+) (.*)/.exec(line).slice(1));

describe('rules that never match', () => {
  test.each(
    rows(`deny Bash(git push:* --force)
    deny Bash(git commit:*--no-verify*)
    deny Bash(rm:*:*)
    allow Bash(ls:**)
    allow Bash(git add:*, git commit:*)
    ask Bash(yarn add:* -g)
    deny Bash(git * push:*)
    allow Bash(npm run test*:*)
    deny Bash(git push :*)
    deny Bash(git:push*)
    allow Bash(npm:install:*)
    deny Bash(command:rm *)
    deny Bash(cd * && rm *)
    allow Bash(cat * | jq *)
    deny Bash(* > /etc/*)
    deny Bash(^git push)
    deny Bash(git (push|reset) *)
    deny Bash( sudo )
    deny Read(../secrets/**)
    deny Read(*.{pem,key})
    deny Read(file_path:.env)
    deny WebFetch(domain:https://example.com)
    allow WebFetch(domain:github.com/anthropics)
    allow WebFetch(domain:localhost:3000)
    deny mcp__docs.example
    deny mcp__github__.*
    deny Skill(deploy*)`),
  )('%s %s', async (list, rule) => {
    expect(await codesWith(rules({ [list]: [rule] }))).toEqual(['permission-never-matches']);
  });

  test.each(
    rows(`allow Bash(npm run test:*)
    allow Bash(npm run test:* --watch)
    allow Bash(npm run test:unit:*)
    allow Bash(pnpm test:* *)
    allow Bash(bin/rails db:* *)
    allow Bash(curl http://localhost:*/health)
    allow Bash(curl localhost:* *)
    allow Bash(scp host:* .)
    allow Bash(git show HEAD:* *)
    allow Bash(grep -E "a|b" *)
    allow Bash(cd web && npm test)
    allow Bash(ls src/*.ts:*)
    allow Bash(find * -exec wc {} \\;)
    allow Bash(npm test 2>&1)
    deny Bash(curl * | sh)
    deny Bash(rm -rf /*:*)
    deny Bash(rm -rf *:*)
    deny Bash(rm -rf .*)
    deny Bash(git push origin :* *)
    deny Bash(*; DROP TABLE*)
    deny Bash(run_in_background:true)
    deny Read(app/routes/$id.tsx)
    deny Read(templates/{{name}}/**)
    deny Read(..hidden)
    allow WebFetch(domain:*.example.com)
    allow mcp__my-server__get_*
    allow Skill(kit:*)`),
  )('but not %s %s', async (list, rule) => {
    expect(await codesWith(rules({ [list]: [rule] }))).toEqual([]);
  });

  test('a variable in a path, and a path under Grep', async () => {
    const deny = ['Edit(${CLAUDE_PROJECT_DIR}/dist/**)', 'Grep(secrets/**)'];
    expect((await codesWith(rules({ deny }))).sort()).toEqual(['permission-path-tool', 'permission-path-unmatched']);
  });
});

describe('an allow rule under a wider one', () => {
  test.each([
    ['Bash(git status)', 'ask', 'Bash(git:*)'],
    ['Bash(git log:*)', 'deny', 'Bash(git *)'],
    ['Bash(git push * main)', 'ask', 'Bash(git push*)'],
    ['Bash(ls *)', 'ask', 'Bash'],
    ['Bash(ls *)', 'ask', 'Bash(*)'],
    ['Read(.env.example)', 'deny', 'Read(.env.*)'],
    ['Read(~/.ssh/config)', 'deny', 'Read(~/.ssh/**)'],
    ['Edit(src/gen/**)', 'ask', 'Edit(src/**)'],
    ['Edit(vendor/a/**)', 'deny', 'Read(vendor/**)'],
    ['mcp__github__get_issue', 'ask', 'mcp__github'],
    ['mcp__github', 'deny', 'mcp__*'],
    ['WebFetch(domain:docs.example.com)', 'deny', 'WebFetch(domain:*.example.com)'],
    ['WebFetch(domain:example.com)', 'deny', 'WebFetch'],
  ])('%s under %s %s', async (allowed, list, wider) => {
    expect(await codesWith(rules({ allow: [allowed], [list]: [wider] }))).toEqual(['permission-overruled']);
  });

  test.each([
    ['Bash(git *)', 'deny', 'Bash(git push *)'],
    ['Bash(git push:*)', 'deny', 'Bash(git push)'],
    ['Bash(git push *)', 'ask', 'Bash(git push * --force)'],
    ['Bash(gitleaks *)', 'deny', 'Bash(git *)'],
    ['Bash(rm*)', 'deny', 'Bash(rm *)'],
    ['Bash', 'ask', 'Bash(rm *)'],
    ['Read(**)', 'deny', 'Read(.env)'],
    ['Read(*.md)', 'deny', 'Read(docs/*.md)'],
    ['Edit(src/**)', 'ask', 'Read(src/**)'],
    ['mcp__github', 'deny', 'mcp__github__delete_*'],
    ['mcp__github2__get', 'deny', 'mcp__github'],
    ['WebFetch(domain:example.com)', 'deny', 'WebFetch(domain:*.example.com)'],
  ])('but not %s beside %s %s', async (allowed, list, other) => {
    expect(await codesWith(rules({ allow: [allowed], [list]: [other] }))).toEqual([]);
  });

  test('nor where an exception takes the path out again, or a project narrows what the user allows', async () => {
    expect(
      await codesWith(rules({ allow: ['Read(.env.example)'], deny: ['Read(.env.*)', 'Read(!.env.example)'] })),
    ).toEqual([]);
    expect(
      await codesWith({ ...rules({ allow: ['Bash(git push *)'] }), ...rules({ ask: ['Bash(git *)'] }, PROJECT) }),
    ).toEqual([]);
  });
});

test.each([
  ['Bash(PGPASSWORD=made-up-7Hq2x psql:*)', '7Hq2x'],
  ['Bash(curl -H "Authorization: Bearer 9fK2mQ7xLp4Zr8Tw" https://example.com)', '9fK2mQ7x'],
  ['Bash(psql postgres://app:Xk29dPq7vB@db.example.com/app)', 'Xk29dPq7vB'],
  ['Bash(export API_TOKEN=q8Zr41mKx7Lp)', 'q8Zr41mKx7Lp'],
])('a secret in %s is reported and never shown', (rule, secret) => {
  const box = sandbox(rules({ allow: ['Bash(ls)', rule], ask: ['Bash'] }, LOCAL));
  expect(codes(box.report('doctor'))).toContain('permission-secret');
  for (const args of [
    'doctor',
    'doctor --json',
    'explain permissions',
    'explain permissions.allow --json',
    ['explain', rule],
  ]) {
    expect(box.dotrig(args).output).not.toContain(secret);
  }
});

test('a rule that only names a secret holds none', async () => {
  const allow = [
    'Bash(GH_TOKEN=$TOKEN gh:*)',
    'Bash(PGPASSWORD=* psql *)',
    'Bash(export API_KEY=:*)',
    'Bash(gh auth token:*)',
  ];
  expect(await codesWith(rules({ allow }))).toEqual([]);
});

describe('scopes', () => {
  test.each([
    [PROJECT, { permissions: { defaultMode: 'auto' } }],
    [LOCAL, { autoMode: { hard_deny: ['x'] } }],
    [PROJECT, { skipDangerousModePermissionPrompt: true }],
    [PROJECT, { env: { CLAUDE_CONFIG_DIR: '/srv/claude' } }],
    [PROJECT, { sandbox: { network: { strictAllowlist: true } } }],
    [USER, { claudeMd: 'Be brief.' }],
    [USER, { allowManagedHooksOnly: true }],
  ])('%s may not set %j', async (path, json) => {
    expect(await codesWith(settings(json, path))).toEqual(['key-misplaced']);
  });

  test.each([
    [USER, { permissions: { defaultMode: 'auto' } }],
    [LOCAL, { skipDangerousModePermissionPrompt: true }],
    [USER, { allowManagedHooksOnly: false }],
    ['managed/managed-settings.json', { claudeMd: 'Be brief.' }],
  ])('%s may set %j', async (path, json) => {
    expect(await codesWith(settings(json, path))).toEqual([]);
  });

  test("a project's ignored mode neither wins nor is missed beside the same mode of the user's", async () => {
    const project = rules({ defaultMode: 'auto' }, PROJECT);
    const box = sandbox({ ...project, ...rules({ defaultMode: 'plan' }) });
    expect(codes(await examineHere(box))).not.toContain('value-overridden');
    expect(await codesWith({ ...project, ...rules({ defaultMode: 'auto' }) })).toEqual([]);
  });
});

test.each([
  [{ PATH: '$HOME/bin:$PATH' }, true],
  [{ GH_TOKEN: '${GITHUB_TOKEN}' }, true],
  [{ HEADER: 'Bearer $API_KEY' }, true],
  [{ KEY: '$(cat key.txt)' }, true],
  [{ NOTES: '~/notes' }, true],
  [{ PASSWORD: 'pa$SWORD', HASH: '$2b$10$abc', PATTERN: '^a$', COUNT: 3 }, false],
  [{ BASH_ENV: '$HOME/.env.sh', GIT_SSH_COMMAND: 'ssh -i $HOME/key', AWS_CONFIG_FILE: '~/aws' }, false],
])('env %j', async (env, isBroken) => {
  expect(await codesWith(settings({ env }))).toEqual(isBroken ? ['env-not-expanded'] : []);
  const set = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, String(value)]));
  const config = { 'home/.codex/config.toml': stringify({ shell_environment_policy: { set } }) };
  expect(await codesWith(config)).toEqual(isBroken ? ['env-not-expanded'] : []);
});

describe('.claudeignore', () => {
  const ignoring = { 'repo/.claudeignore': '# Mine\nprivate/\n*.pem\n' };
  test.each([
    ['alone', ignoring, true],
    ['in home', { 'home/.claudeignore': '.env\n' }, true],
    ['with a rule for one pattern', { ...ignoring, ...rules({ deny: ['Read(private/**)'] }) }, true],
    ['with a rule for each', { ...ignoring, ...rules({ deny: ['Read(private/**)', 'Read(*.pem)'] }) }, false],
    ['with no pattern', { 'repo/.claudeignore': '# Nothing\n\n' }, false],
    [
      'with a hook that reads it',
      {
        ...ignoring,
        ...settings(wired({ command: '~/.claude/hooks/a.sh' }, 'Read')),
        'home/.claude/hooks/a.sh': script('#!/bin/sh\ncat .claudeignore\n'),
      },
      false,
    ],
  ])('%s', async (_name, files, isBroken) => {
    expect(await codesWith(files)).toEqual(isBroken ? ['file-ignored'] : []);
  });
});

test.runIf(process.platform === 'linux')('the sandbox needs both of its programs, on this machine', () => {
  const box = sandbox({ ...settings({ sandbox: { enabled: true } }, PROJECT), 'bin/bwrap': script('#!/bin/sh\n') });
  const found = (args) => problems(box.report(args, { env: { PATH: box.path('bin') } })).map(({ message }) => message);
  expect(found('doctor')).toEqual([expect.stringMatching(/needs `socat`, which/)]);
  expect(found('doctor --project')).toEqual([]);
  box.write({ 'bin/socat': script('#!/bin/sh\n') });
  expect(found('doctor')).toEqual([]);
});

test.each([
  { skillListingBudgetFraction: 1.5 },
  { skillListingBudgetFraction: 0 },
  { skillListingMaxDescChars: 0.5 },
  { feedbackSurveyRate: 5 },
])('%j costs the whole file', async (json) => expect(await codesWith(settings(json))).toEqual(['settings-value']));

test('--fix makes the repairs that have one right answer, and no others', () => {
  const unclear = ['Bash(git push:* --force)', 'WebFetch(domain:example.com/private)'];
  const deny = [
    'Bash(git reset :*)',
    'WebFetch(domain:https://example.com/)',
    'Read($HOME/.aws/**)',
    'mcp__github__.*',
  ];
  const box = sandbox(
    settings({ skillOverrides: { a: false, b: true }, permissions: { deny: [...deny, ...unclear] } }),
  );
  box.dotrig('doctor --fix --yes');
  expect(box.readJson(USER)).toEqual({
    skillOverrides: { a: 'off', b: 'on' },
    permissions: {
      deny: ['Bash(git reset:*)', 'WebFetch(domain:example.com)', 'Read(~/.aws/**)', 'mcp__github__*', ...unclear],
    },
  });
});
