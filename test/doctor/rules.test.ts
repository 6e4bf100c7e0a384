import { describe, expect, test } from 'vitest';
import { CODEX_RULES, USER } from '../explain/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { oneIn } from '../support/sweeps.ts';
import { examineHere, problems } from './support.ts';

const SECRET = 'swordfish';
const prefixRule = (words, decision = 'allow') =>
  `prefix_rule(pattern = ${JSON.stringify(words)}, decision = "${decision}")\n`;
const inBoth = (command) => ({
  [USER]: { json: { permissions: { allow: [`Bash(${command})`, 'Bash(ls -a src)'] } } },
  [CODEX_RULES]: prefixRule(command.replace(/[ :]\*$/, '').split(' ')),
});
const codesWith = async (files) => problems(await examineHere(sandbox(files, { git: false }))).map(({ code }) => code);
const lines = (text) => text.split(/\n\s*/);

describe('a secret as the value of a flag', () => {
  oneIn(3, test).each(
    lines(`redis-cli -a ${SECRET} *
    redis-cli -h db -p 6379 --pass ${SECRET}:*
    docker login -u me -p ${SECRET}
    docker exec db mysql -uroot -p${SECRET} *
    mysqldump --password=${SECRET} app
    curl -u user:${SECRET} *
    curl -su user:${SECRET} *
    curl -u user:12345678 *
    sshpass -p ${SECRET} ssh *
    docker run --rm curlimages/curl:8 -u admin:${SECRET}35 *
    mysql -h \`hostname\` -p${SECRET}
    mysql.exe -p${SECRET}
    /usr/bin/mysql -e 'COUNT(DISTINCT(a));' -p${SECRET}
    mongosh -u me -p ${SECRET}
    sqlcmd -U sa -P ${SECRET} *`),
  )('is found in %s, for both clients', async (command) => {
    expect(await codesWith(inBoth(command))).toEqual(['permission-secret', 'permission-secret']);
  });

  oneIn(3, test).each(
    lines(`mkdir -p build
    ssh -p 22 host
    sshpass -e ssh -p 22 host
    docker run -p 80:80 nginx
    docker run --name mysql -p3306:3306 mysql
    docker run --name mongo -p 27017 mongo
    psql --password app
    docker exec -u www-data:www-data app sh
    docker login --password-stdin -u me
    docker login -p $TOKEN
    redis-cli -p 6379 *
    redis-cli -a *
    mysql -u root -p app
    mysql -u root -p:*
    find /var/lib/mysql -print
    go test ./internal/mysql -parallel 4
    mvn -P mysql -pl core test
    cp backup.7z -pr /tmp
    keytool -list -storepass changeit
    redis-cli -a yourpassword ping
    docker login avoid -p because it stays
    curl -u $USER:$TOKEN *`),
  )('is not in %s', async (command) => {
    expect(await codesWith(inBoth(command))).toEqual([]);
  });

  oneIn(3, test).each([
    [`redis-cli -a ${SECRET}`, ['redis-cli', '-a', SECRET]],
    [`docker login -p "two ${SECRET}"`, ['docker', 'login', '-p', `two ${SECRET}`]],
    [`curl -u 'me:a*${SECRET}'`, ['curl', '-u', `me:a*${SECRET}`]],
  ])('in %s is printed nowhere', (command, words) => {
    const box = sandbox({
      'kit/claude/settings.json': { json: { permissions: { allow: [`Bash(${command} *)`] } } },
      'kit/codex/rules/default.rules': prefixRule(words),
    });
    box.dotrig(['install', '--yes', '--client', 'claude,codex', '--from', box.path('kit')]);
    box.write({ [USER]: { json: { permissions: { allow: [`Bash(${command}:*)`], ask: ['Bash'] } } } });
    box.write({ [CODEX_RULES]: prefixRule([...words, '*'], 'prompt') + prefixRule(words) });
    const call = `Bash(${command} ping)`;
    for (const args of [
      ...['text', 'json', 'github', 'sarif'].map((format) => `doctor --format ${format}`),
      'status',
      'status --diff',
      'status --diff --json',
      'explain permissions',
      ['explain', call],
      ['explain', call, '--json', '--client', 'codex'],
      ['explain', command],
    ]) {
      expect(box.dotrig(args).output, String(args)).not.toContain(SECRET);
    }
  });

  oneIn(3, test).each([
    ['redis-cli', '-a', SECRET],
    ['sshpass', '-p', SECRET, 'ssh', 'host'],
    ['/usr/bin/mysql', '-uroot', `-pa&${SECRET}`],
    ['docker', 'exec', '-i', 'db', 'mysql', `-p${SECRET}`],
  ])('among the arguments of the server %s is neither printed nor adopted', (command, ...args) => {
    const box = sandbox({
      'home/.claude.json': { json: { mcpServers: { db: { command, args }, plain: { command: 'true' } } } },
      'home/.codex/config.toml': `[mcp_servers.db]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`,
    });
    const questions = ['mcpServers', 'mcpServers.db.args', 'mcp_servers', 'mcp_servers.db.args[1]'];
    for (const run of [...questions.map((key) => `explain ${key}`), 'adopt ../home/kit --yes', 'status --diff']) {
      expect(box.dotrig(run).output, run).not.toContain(SECRET);
    }
    expect(Object.keys(box.readJson('home/kit/claude/mcp.json').mcpServers)).toEqual(['plain']);
    expect(box.exists('home/kit/codex/config.toml')).toBe(false);
  });
});

oneIn(3, test).each([
  [['git', 'push', '*'], 'forbidden', true],
  [['npm', 'run', '*'], 'allow', true],
  [['npm', 'run', 'test:*'], 'allow', true],
  [['python*'], 'prompt', true],
  [['git status *'], 'allow', true],
  [['rm', ['-rf', '-fr'], ['/', '/*']], 'forbidden', true],
  [['cat', '*.pem'], 'forbidden', true],
  [['find', '.', '-name', '*'], 'allow', false],
  [['rg', 'a.*b'], 'allow', false],
  [['git', 'add', '*.md'], 'allow', false],
  [['git', 'describe', '--match', 'v*'], 'forbidden', false],
  [['pytest', '-k', 'test_*'], 'allow', false],
  [['rg', '-n', '.*'], 'allow', false],
  [['docker', 'images', 'app*'], 'allow', false],
  [['ssh', 'host', 'sudo reboot'], 'forbidden', false],
  [['/bin/zsh', '-lc', 'ls *'], 'allow', false],
])('a star in the Codex rule %j (%s) is reported: %s', async (pattern, decision, isReported) => {
  expect(await codesWith({ [CODEX_RULES]: prefixRule(pattern, decision) })).toEqual(
    isReported ? ['codex-rule-never-matches'] : [],
  );
});
