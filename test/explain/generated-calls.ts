// Rules and calls that are drawn from one small vocabulary, so that they often meet. Every command is harmless:
// `./tool` and `./other` only print, and every file lies in the sandbox.
import fc from 'fast-check';

const PROGRAM = { text: '#!/bin/sh\necho ran\n', mode: '755' };
const DATA =
  'repo/a.txt repo/key.pem repo/src/a.txt repo/src/deep/key.pem repo/docs/src/b.md home/notes/a.txt out/a.txt'.split(
    ' ',
  );
export const FILES = {
  'repo/tool': PROGRAM,
  'repo/other': PROGRAM,
  'repo/link': { link: 'key.pem' },
  ...Object.fromEntries(DATA.map((path) => [path, 'text\n'])),
};

const one = fc.constantFrom;
const lines = (text) => text.split('\n').map((line) => line.trim());
const filled = (forms, ...parts) =>
  fc.tuple(one(...forms), ...parts).map(([form, ...values]) => form.replace(/%(\d)/g, (_, index) => values[index]));

const program = one('./tool', './tool', './other');
const verb = one('push', 'pull', 'pushy');
const plain = filled(
  ['%0', '%0 %1', '%0 %1', '%0 %1 main', '%0 %1 main --force', '%0 "%1"', "%0 %1 'a b'", '%0  %1'],
  program,
  verb,
);
const builtIn = one(
  'ls',
  'echo hi',
  'cat a.txt',
  'head -1 key.pem',
  'cat ../out/a.txt',
  'touch made',
  'mkdir -p src/new',
  'git status',
);

const LINES = lines(`%0
  %0
  %0
  %2
  %0 && %1
  %0; %2
  %2 || %0
  %0 | %1
  %0 | wc -l
  %0 2>&1
  %0 >/dev/null
  %0 > src/log
  %0 < key.pem
  timeout 5 %0
  nice -n 1 %0
  time %0
  env %0
  NODE_ENV=test %0
  MINE=1 %0
  echo x | xargs %0
  (%0)
  echo $(%0)
  %0 $UNSET
  %0 *.txt
  %0 # note
  if true; then %0; fi
  for i in 1; do %0; done
  sh -c "echo hi"`);
export const command = filled(LINES, plain, plain, builtIn);

const COMMAND_RULES = lines(`%0 *
  %0:*
  %0
  %0 %1
  %0 %1 *
  %0 %1:*
  %0 %1*
  %0 * main
  %0 * --force
  %0 %1 * --force
  %0 %1:* --force
  * %1 *
  %0 %1 * | wc *
  timeout *
  touch *
  cat:*
  git status`);
const pattern = one(
  ...'*.pem a.txt ./a.txt src src/** ./src/** src/* **/deep/** /src/** ~/notes/** ~/a.txt *.MD docs/ ** ../out/**'.split(
    ' ',
  ),
);
const claudeRule = fc.oneof(
  {
    weight: 30,
    arbitrary: filled(
      COMMAND_RULES.map((rule) => `Bash(${rule})`),
      program,
      verb,
    ),
  },
  { weight: 12, arbitrary: filled(['Read(%0)', 'Edit(%0)'], pattern) },
  { weight: 1, arbitrary: one('Bash', 'Write', 'Read') },
);
const rules = (most) => fc.array(claudeRule, { maxLength: most, size: 'max' });

const newFile = one(
  'repo/new.md',
  'repo/src/new.pem',
  'repo/docs/src/new.txt',
  'home/notes/new.txt',
  'repo/.vscode/new',
);
const claudeCall = fc.oneof(
  { weight: 6, arbitrary: command.map((text) => ['Bash', text]) },
  { weight: 1, arbitrary: one(...DATA, 'repo/link').map((path) => ['Read', path]) },
  {
    weight: 1,
    arbitrary: fc.tuple(newFile, fc.nat(1e6)).map(([path, id]) => ['Write', path.replace('new', `new${id}`)]),
  },
);

const permissions = fc.record({ allow: rules(7), ask: rules(1), deny: rules(2) });
export const claudeTrial = fc.record({
  user: permissions,
  project: permissions,
  isTrusted: fc.boolean(),
  mode: one('default', 'default', 'acceptEdits'),
  calls: fc.array(claudeCall, { minLength: 25, maxLength: 25 }),
});

const prefixRule = filled(
  [
    '"%0"',
    '"%0", "%1"',
    '"%0", "%1"',
    '"%0", ["%1", "pull"]',
    '"%0", "%1", "main"',
    '"%0", "*"',
    '"tool", "%1"',
    '"ls"',
  ].map((words) => `prefix_rule(pattern = [${words}], decision = "%2")\n`),
  program,
  verb,
  one('allow', 'prompt', 'forbidden'),
);
export const codexTrial = fc.record({
  rules: fc.array(prefixRule, { minLength: 3, maxLength: 5 }),
  commands: fc.array(fc.oneof(plain, command), { minLength: 25, maxLength: 25 }),
});
