import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { findSecrets, looksSecret, redact } from '../../installer/formats/secrets.ts';
import { oneIn } from '../support/sweeps.ts';

// Every token is put together here, so that no scanner finds one in this file.
const digest = (seed, encoding) => createHash('sha512').update(String(seed)).digest(encoding);
const random = (length, seed = 0) => digest(seed, 'base64').replace(/\W/g, '').slice(0, length);
const hex = (length) => digest(0, 'hex').slice(0, length);
const token = (...prefix) => prefix.join('') + random(36);
const fence = (word) => `-----${word} RSA PRIVATE ${'KEY'}-----`;
const url = (credentials, rest) => `${credentials}@${rest}`;
const GITHUB = token('gh', 'p_');

test.each([
  ['ANTHROPIC_API_KEY', 'abc'],
  ['apiKey', 'letmein'],
  ['PGPASSWORD', 'swordfish'],
  ['DB_PASSWORD', '123456'],
  ['GITHUB_PAT', 'abcdef'],
  ['X-Api-Key', 'abcdef'],
  ['Authorization', 'Bearer abc'],
  ['AWS_SECRET_ACCESS_KEY', `/${random(39)}`],
  ['TOKEN', '${TOKEN:-hunter2}'],
  ['CLIENT_ID', GITHUB],
  ['ANYTHING', random(32)],
  ['ANYTHING', hex(32)],
  [undefined, token('sk-', 'ant-')],
  [undefined, token('xox', 'b-')],
  [undefined, `AK${'IA'}${random(16).toUpperCase()}`],
  [undefined, `ey${'J'}${random(20)}.ey${'J'}${random(20)}.${random(20)}`],
  [undefined, `Authorization: Bearer ${random(12)}`],
  [undefined, url('postgres://app:swordfish', 'db/app')],
  [undefined, url('redis://:swordfish', 'cache')],
  [undefined, 'https://example.com/mcp?v=1&access_token=abcdef'],
  [undefined, 'https://example.com/mcp?key=abcdef'],
  [undefined, `https://mcp.example.com/s/${random(40)}/mcp`],
  [undefined, '--token=abcdef'],
  [undefined, 'server --api-key abcdef --verbose'],
  [undefined, 'API_KEY=abcdef node server.js'],
  [undefined, `${fence('BEGIN')}\n${random(64)}\n${fence('END')}`],
])('secret %#: %s', (name, value) => {
  expect(looksSecret(name, value)).toBe(true);
});

test.each([
  ['GITHUB_TOKEN', '${GITHUB_TOKEN}'],
  ['GITHUB_TOKEN', '$GITHUB_TOKEN'],
  ['GITHUB_TOKEN', '${GITHUB_TOKEN:-}'],
  ['GITHUB_TOKEN', '$(gh auth token)'],
  ['GITHUB_TOKEN', ''],
  ['API_KEY', '<your key>'],
  ['API_KEY', 'op://vault/item/field'],
  ['Authorization', 'Bearer ${TOKEN}'],
  ['MAX_TOKENS', '8000'],
  ['model_auto_compact_token_limit', '200000'],
  ['CLAUDE_CODE_SKIP_BEDROCK_AUTH', '1'],
  ['GOOGLE_APPLICATION_CREDENTIALS', '/home/me/key.json'],
  ['SSH_KEY', '~/.ssh/id_ed25519'],
  ['apiKeyHelper', 'get-key.sh'],
  ['bearer_token_env_var', 'MY_TOKEN'],
  ['env_key', 'OPENAI_API_KEY'],
  ['GIT_AUTHOR_NAME', 'Someone'],
  ['COMMIT', hex(40)],
  ['ANTHROPIC_MODEL', 'claude-sonnet-4-5-20250929'],
  [undefined, 'us.anthropic.claude-3-5-sonnet-20241022-v2:0'],
  [undefined, 'meta-llama/Llama-3.1-70B-Instruct'],
  [undefined, 'Qwen/Qwen3-VL-235B-A22B-FP8'],
  [undefined, 'AbstractSingletonProxyFactoryBean'],
  [undefined, '@modelcontextprotocol/server-filesystem@2025.8.21'],
  [undefined, `/nix/store/${random(32).toLowerCase()}-node/bin/node`],
  [undefined, `ghcr.io/org/image@sha256:${hex(64)}`],
  ['TRUSTED_SHA256S', hex(64)],
  [undefined, '123e4567-e89b-12d3-a456-426614174000'],
  [undefined, 'http://localhost:8080/mcp?format=json'],
  [undefined, url('ssh://git', 'example.com:22/repo')],
  [undefined, url('postgres://app:${PASSWORD}', 'db/app')],
  [undefined, '--token-file=/run/token'],
  [undefined, 'Bash(gh auth token:*)'],
  [undefined, 'Read(**/secrets/**)'],
])('no secret: %s = %s', (name, value) => {
  expect(looksSecret(name, value)).toBe(false);
});

test('nearly every random key is noticed without a name', () => {
  const keys = Array.from({ length: 1000 }, (_, seed) => random(32, seed));
  expect(keys.filter((key) => looksSecret(undefined, key)).length).toBeGreaterThan(970);
});

test('prose and scripts: each line that holds a secret, by kind', () => {
  const lines = [
    '# Notes',
    `Use ${GITHUB} or ${GITHUB}.`,
    '',
    `export DB_PASSWORD="${random(12)}"`,
    fence('BEGIN'),
    random(64),
  ];
  expect(findSecrets(lines.join('\r\n'))).toEqual([
    { line: 2, kind: 'GitHub token' },
    { line: 4, kind: 'password or token' },
    { line: 5, kind: 'private key' },
  ]);
});

test.each([
  'Never print a token: it may be logged. Bearer authentication is the default.',
  'const token = await readToken(2); password = process.env.PASSWORD',
  'curl -H "Authorization: Bearer $TOKEN" -u "me:$PASSWORD" --token "$1"',
  'docker run -u 1000:1000 image',
  `Keys start with ${fence('BEGIN')} and tokens look like ${'gh'}p_${'x'.repeat(36)}.`,
  `Fixed in ${hex(40)}; see sk-learn-compatible-estimators.`,
  `API_KEY=your-key-here ${url('postgres://user:password', 'localhost/db')}`,
])('no alarm: %s', (text) => {
  expect(findSecrets(text)).toEqual([]);
});

test.each([
  ['  "API_KEY": "§",', 'a \\" b'],
  ['{"env":{"A":"1","TOKEN":"§","B":"2"}}', 'abc'],
  ["password = '§' # mine", 'two words'],
  ['env = { SERVICE = "§" }', random(32)],
  ['password = """\n§\r\n§"""', 'abc'],
  ['"args": ["--token",\n  "§", "--verbose"]', 'abc'],
  ['"command": "TOKEN=\\"§\\" run"', 'abc'],
  ['export GH_TOKEN=§; run', GITHUB],
  ['curl -H "X-Api-Key: §" -u me:§', 'abc123'],
  ['mysql -u root -p§ shop', 'abc123'],
  ['"Authorization": "§"', `Bearer ${GITHUB}`],
  [url('url = "https://me:§', 'example.com/?token=§&page=2"'), 'abc'],
  [`${fence('BEGIN')}\n§\n§\n${fence('END')}`, random(64)],
])('redacts %j', (template, secret) => {
  expect(redact(template.replaceAll('§', secret))).toBe(template.replaceAll('§', '[redacted]'));
});

test.each([
  '"deny": ["Read(./.env)", "Read(~/.aws/credentials)", "Bash(npm run token:refresh)"]',
  '"MAX_THINKING_TOKENS": "8000", "TOKEN": "${TOKEN}", "auth": { "type": "oauth" }',
  '"command": "\\"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hooks/protect-paths.sh\\""',
  `trusted_hash = "sha256:${hex(64)}"\nref = "${hex(40)}"`,
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

// A quadratic scan of a megabyte would take far longer than a test may.
oneIn(4, test).each([
  'a',
  ' ',
  'token=',
  'token="',
  'token=$(',
  '${',
  '://a:',
  'sk-',
  'eyJ-',
  '--token ',
  '"--a",',
  '<',
  fence('BEGIN'),
])('gets through a megabyte of %j', (unit) => {
  const text = `${unit.repeat(1e6 / unit.length)}\n\n${GITHUB}`;
  expect(looksSecret('token', text)).toBe(true);
  expect(findSecrets(text).length).toBeGreaterThan(0);
  expect(redact(text).includes(GITHUB)).toBe(false);
});
