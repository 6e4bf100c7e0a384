import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE, sandbox } from '../support/sandbox.ts';
import { KEYS, terminal } from '../support/terminal.ts';

const SCRIPT = `
  import { readContext } from './installer/context.ts';
  import { Cancelled } from './installer/errors.ts';
  import { pick } from './installer/ui/picker.ts';
  import { multiselect, select } from './installer/ui/prompts.ts';

  const context = readContext({});
  const choices = Array.from({ length: 500 }, (_, n) => ({ value: 'v' + n, label: 'Item' + n, hint: '漢字🚀'.repeat(30) }));
  choices[1] = { value: 'v1', label: 'Item1\\u001b[2J', hint: 'Jack\\nKnife' };
  const questions = {
    pick: () => pick(context, 'Add which?', choices, ['v499', 'gone']),
    select: () => select(context, 'Add which?', choices, 'v300'),
    multiselect: () => multiselect(context, 'Add which?', choices, ['v499']),
  };
  questions[process.argv[2]]().then(
    (answer) => console.log(JSON.stringify(answer)),
    (error) => {
      if (!(error instanceof Cancelled)) throw error;
      process.exitCode = 130;
    },
  );
`;

let box;
beforeAll(async () => {
  box = sandbox();
  const stdin = { contents: SCRIPT, resolveDir: PACKAGE };
  await build({ stdin, bundle: true, platform: 'node', outfile: join(box.root, 'pick.cjs') });
});

async function open(question, size = {}) {
  const program = [process.execPath, box.path('pick.cjs')];
  const session = terminal(box, [question], { program, columns: 80, rows: 24, ...size });
  const lines = () => session.screen().split('\n');
  /** Returns the screen's lines once they show `wanted` and are drawn to the end. */
  async function press(keys, wanted) {
    session.send(keys);
    await session.waitForScreen(new RegExp(`${wanted.source}[^]*esc cancels$`));
    return lines();
  }
  await press('', /Add which/);
  return { ...session, lines, press };
}

test.each([
  { columns: 80, rows: 24, height: 24, page: 20 },
  { columns: 40, rows: 10, height: 10, page: 4 },
  { columns: 0, rows: 0, height: 24, page: 20 },
])('the picker fills $columns x $rows and no more, wherever the cursor goes', async ({ height, page, ...size }) => {
  const session = await open('pick', size);
  const moves = [
    ['', 0],
    [KEYS.pageDown + KEYS.down, page + 1],
    [KEYS.end, 499],
    [KEYS.pageUp + KEYS.up, 498 - page],
    [KEYS.home, 0],
  ];
  for (const [keys, item] of moves) {
    const lines = await session.press(keys, new RegExp(`\\n> \\[.\\] Item${item} `));
    expect(lines).toHaveLength(height);
    expect(lines.slice(0, 2)).toEqual(['? Add which? ›', '  Search: type to filter']);
    expect(lines[page + 2]).toBe('  1 of 500 chosen');
  }
  expect(await session.press(`${'漢'.repeat(40)}z`, /Search: …漢+z/)).toContain('  Nothing matches the search.');
  session.send(KEYS.enter);
  expect(await session.exit()).toBe(0);
  expect(session.lines()).toEqual(['✓ Add which? › Item499', '["v499"]']);
});

test('typing filters, and what is chosen stays while it is hidden', async () => {
  const session = await open('pick');
  await session.press(`iTEM49${KEYS.ctrlA}`, /11 of 500 chosen · 11 match/);
  await session.press(KEYS.ctrlA, / 0 of 500 chosen · 11 match/);
  await session.press(`${KEYS.up} ${KEYS.backspace}`, / 1 of 500 chosen · 111 match/);
  expect(await session.press(`${KEYS.backspace.repeat(5)}jaCK\u0012 `, /2 of 500 chosen/)).toEqual([
    '? Add which? ›',
    '  Search: jaCK',
    '> [x] Item1\\u001b[2J  Jack\\u000aKnife',
    '  2 of 500 chosen · 1 match',
    '  ↑↓ move · space toggles · ctrl-a toggles all · enter confirms · esc cancels',
  ]);
  await session.press(`🚀${KEYS.backspace}z`, /Search: jaCKz\n {2}Nothing matches the search/);
  session.send(` ${KEYS.down}${KEYS.up}${KEYS.ctrlA}${KEYS.enter}`);
  expect(await session.exit()).toBe(0);
  expect(session.lines()).toEqual(['✓ Add which? › Item1\\u001b[2J, Item499', '["v1","v499"]']);
});

test.each(['escape', 'ctrlC', 'ctrlD'])('%s cancels the picker, and the cursor comes back', async (key) => {
  const session = await open('pick');
  session.send(`it${KEYS[key]}`);
  expect(await session.exit()).toBe(130);
  expect(session.lines()).toEqual(['✗ Add which? › cancelled']);
  expect(session.raw().match(/\?25[hl]/g)).toEqual(['?25l', '?25h']);
});

test.each([
  ['select', 10, 300, '"v498"'],
  ['multiselect', 0, 0, '["v498","v499"]'],
])('a long %s scrolls in a terminal of %i rows', async (question, rows, first, answer) => {
  const session = await open(question, { columns: 100, rows });
  expect(session.screen()).toMatch(new RegExp(`\\n> .*Item${first} `));
  expect(await session.press(`${KEYS.end}k`, /\n> .*Item498 [^]*499\/500/)).toHaveLength(rows || 24);
  session.send(` ${KEYS.enter}`);
  expect(await session.exit()).toBe(0);
  expect(session.lines().slice(1)).toEqual([answer]);
});
