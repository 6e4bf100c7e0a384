import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const SCRIPT = `
  import { readContext } from './installer/context.ts';
  import { Cancelled } from './installer/errors.ts';
  import { confirm, multiselect, select } from './installer/ui/prompts.ts';

  const context = readContext({});
  const choices = [
    { value: 'red', label: 'Red', hint: 'a hint that is far too long for a narrow terminal to show on one line' },
    { value: 'green', label: 'Green\\u001b[2J' },
    { value: 'blue', label: 'Blue', hint: 'calm' },
  ];
  async function main() {
    process.stdin.unref(); // as ink leaves it
    const answers = [
      await multiselect(context, 'Which ones?', choices, ['blue', 'gone']),
      await select(context, 'Which first?', choices, 'blue'),
      await confirm(context, 'Go on?', true),
    ];
    console.log(JSON.stringify(answers));
  }
  main().catch((error) => {
    if (!(error instanceof Cancelled)) throw error;
    process.exitCode = 130;
  });
`;
const QUESTIONS = [/Which ones\?[^]*move/, /Which first\?[^]*move/, 'Go on? (Y/n)'];

let box;
beforeAll(async () => {
  box = sandbox();
  const stdin = { contents: SCRIPT, resolveDir: PACKAGE };
  await build({ stdin, bundle: true, platform: 'node', outfile: join(box.root, 'ask.cjs') });
});

async function answer(keys, options = {}) {
  const session = terminal(box, [], { program: [process.execPath, box.path('ask.cjs')], ...options });
  for (const [index, pressed] of keys.entries()) {
    await session.waitFor(QUESTIONS[index]);
    session.send(pressed);
  }
  return session;
}

test('Enter takes each default, and leaves one line for each answer', async () => {
  const session = await answer([KEYS.enter, KEYS.enter, KEYS.enter], { columns: 40 });
  expect(await session.exit()).toBe(0);
  expect(session.screen().split('\n')).toEqual([
    '✓ Which ones? › Blue',
    '✓ Which first? › Blue',
    '✓ Go on? (Y/n) › yes',
    '[["blue"],"blue",true]',
  ]);
});

test.each([
  [[` ${KEYS.down} \r`, `${KEYS.down}\r`, 'n'], '[["red","green","blue"],"red",false]'],
  [['aa\r', 'k\r', 'N'], '[[],"green",false]'],
  [['\u000e\u0012\u0007x1 \r', '\u000e\u0012\u001b[6~a\r', `t1${KEYS.up}\u0015n`], '[["green","blue"],"red",false]'],
])('the keys %j give %s', async (keys, answers) => {
  const session = await answer(keys);
  expect(await session.exit()).toBe(0);
  expect(session.screen().split('\n').at(-1)).toBe(answers);
});

test('a list reads without colour, and names its keys', async () => {
  const session = await answer([], { env: { NO_COLOR: '1' } });
  await session.waitFor(QUESTIONS[0]);
  expect(session.screen().split('\n')).toEqual([
    '? Which ones? ›',
    '> [ ] Red             a hint that is far too long for a narrow terminal to sho…',
    '  [ ] Green\\u001b[2J',
    '  [x] Blue            calm',
    '  ↑↓ move · space toggles · a toggles all · enter confirms · esc cancels',
  ]);
  for (const question of QUESTIONS) {
    await session.waitFor(question);
    session.send(KEYS.enter);
  }
  await session.exit();
  expect(session.raw()).not.toMatch(/\u001b\[[\d;]*m/);
});

const cancellations = ['ctrlC', 'ctrlD', 'escape'].flatMap((key) => [0, 1, 2].map((step) => [key, step]));

test.each(cancellations)('%s cancels question %i, and the cursor comes back', async (key, step) => {
  const session = await answer([...Array(step).fill(KEYS.enter), KEYS[key]]);
  expect(await session.exit()).toBe(130);
  expect(session.screen().split('\n').at(-1)).toMatch(/^✗ .* cancelled$/);
  expect(
    session
      .raw()
      .match(/\?25[hl]/g)
      .at(-1),
  ).toBe('?25h');
});
