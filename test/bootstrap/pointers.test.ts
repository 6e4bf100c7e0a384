import { readlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withoutPointers } from '../../installer/bootstrap/pointers.ts';
import { bootstrap, project } from './projects.ts';

const SUBSTANCE = '# App\n\n## Commands\n\n- `make test`\n';
const OPENING =
  'This file provides guidance to Claude Code (claude.ai/code) when working with\ncode in this repository.';

test.each([
  'Read AGENTS.md first',
  '\uFEFF# CLAUDE.md\r\n\r\nSee [the guide](./AGENTS.md).\r\n',
  `# CLAUDE.md\n\n${OPENING}\n\n**All guidance lives in [\`AGENTS.md\`](AGENTS.md).**\nIt covers the commands,\nand the style.\n`,
  '# Rules of Acme\n\n> Follow `AGENTS.md`. Do not add instructions here.\n',
  '<!-- for Claude Code -->\n- See AGENTS.md for commands, layout and conventions.\n',
  'AGENTS.md is the single source of truth. Keep all guidance there.\n',
  '[AGENTS.md](AGENTS.md)\n',
])('nothing is left of %j', (text) => {
  expect(withoutPointers(text, 'AGENTS.md')).toBe('');
});

test.each([
  ['# CLAUDE.md\n\nRead AGENTS.md first. Never push to main.\n', 'Never push to main.\n'],
  ['# App\n\nSee AGENTS.md.\n\nUse tabs here.\n', '# App\n\nUse tabs here.\n'],
  ['- See AGENTS.md. Use tabs.\n- Be brief.\n', '- Use tabs.\n- Be brief.\n'],
  ['See AGENTS.md.\r\n\r\n```sh\r\nmake\r\n```\r\n', '```sh\r\nmake\r\n```\r\n'],
  ['See AGENTS.md.\nIt is forbidden to push.\n', 'It is forbidden to push.\n'],
  ['See AGENTS.md. Do not duplicate business logic.\n', 'Do not duplicate business logic.\n'],
  ['See AGENTS.md.\n\n## Never push\n<!-- ask first -->\n', '## Never push\n<!-- ask first -->\n'],
  ['See AGENTS.md. It must never be deployed on a Friday.\n', 'It must never be deployed on a Friday.\n'],
])('of %j the rest is left', (text, rest) => {
  expect(withoutPointers(text, 'AGENTS.md')).toBe(rest);
});

test.each([
  'Read AGENTS.md and never push to main.\n',
  'Read AGENTS.md and CONTRIBUTING.md.\n',
  'Read AGENTS.md, then run `make`.\n',
  'See docs/AGENTS.md.\n',
  'Follow AGENTS.md, except that you must not push to main.\n',
  'Read AGENTS.md first, and keep every reply under 100 words.\n',
  'You should not follow AGENTS.md.\n',
  '- When the API changes, check that AGENTS.md still describes it.\n',
  'Never delete these.\n\n- AGENTS.md\n',
  '请先阅读 AGENTS.md，禁止直接推送到主分支。\n',
  'Read the nearest AGENTS.md.\n',
  'Do not read AGENTS.md.\n',
  'This tool generates AGENTS.md.\n',
  '```\nSee AGENTS.md\n```\n',
])('%j is no mere pointer', (text) => {
  expect(withoutPointers(text, 'AGENTS.md')).toBe(text);
});

describe('the file with the substance stays the real one', () => {
  test.each([
    ['CLAUDE.md', 'AGENTS.md', 'AGENTS.md'],
    ['AGENTS.md', 'CLAUDE.md', 'CLAUDE.md'],
    ['AGENTS.md', '.claude/CLAUDE.md', '.claude/CLAUDE.md'],
  ])('%s points at %s', (pointer, real, target) => {
    const box = project({ [pointer]: `# ${pointer}\n\nRead ${real} first.\n`, [real]: SUBSTANCE });
    expect(box.dotrig('bootstrap --check').code).toBe(0);
    expect(bootstrap(box).output).toContain(`Read ${real} first.`);
    expect([readlinkSync(box.path('repo', pointer)), box.read(`repo/${real}`)]).toEqual([target, SUBSTANCE]);
  });

  test('byte for byte, even if it speaks of the pointer', () => {
    const real = '# CLAUDE.md\n\nAGENTS.md points here.\n\nUse tabs.';
    const box = project({
      'CLAUDE.md': real,
      'AGENTS.md': 'See CLAUDE.md. That file covers style, and commit messages.\n',
    });
    bootstrap(box);
    expect([box.isLink('repo/AGENTS.md'), box.read('repo/CLAUDE.md')]).toEqual([true, real]);
  });

  test('and gains the rules that stood beside the pointer', () => {
    const box = project({ 'CLAUDE.md': '# CLAUDE.md\n\nRead AGENTS.md first.\n\nUse tabs.\n', 'AGENTS.md': SUBSTANCE });
    bootstrap(box);
    expect(box.isLink('repo/CLAUDE.md')).toBe(true);
    expect(box.read('repo/AGENTS.md')).toBe('# App\n\nUse tabs.\n\n## Commands\n\n- `make test`\n');
  });

  test.each(['Lies zuerst AGENTS.md.', '# Read AGENTS.md', 'Read agents.md and CONTRIBUTING.md.'])(
    '%s is not merged',
    (text) => {
      const box = project({ 'CLAUDE.md': text, 'AGENTS.md': SUBSTANCE });
      bootstrap(box);
      expect([box.read('repo/CLAUDE.md'), box.read('repo/AGENTS.md')]).toEqual([`${text}\n\n@AGENTS.md\n`, SUBSTANCE]);
    },
  );

  test('a wordy pointer stays, and CLAUDE.md then imports what it points at', () => {
    const wordy = (name) => `See ${name} for:\n\n- commands\n- style\n`;
    const box = project({
      'CLAUDE.md': wordy('AGENTS.md'),
      'AGENTS.md': SUBSTANCE,
      'api/CLAUDE.md': SUBSTANCE,
      'api/AGENTS.md': wordy('CLAUDE.md'),
    });
    expect(bootstrap(box).output).toContain('refers to CLAUDE.md, so dotrig does not merge');
    expect(
      ['CLAUDE.md', 'AGENTS.md', 'api/CLAUDE.md', 'api/AGENTS.md'].map((name) => box.read(`repo/${name}`)),
    ).toEqual([`${wordy('AGENTS.md')}\n@AGENTS.md\n`, SUBSTANCE, SUBSTANCE, wordy('CLAUDE.md')]);
    expect(bootstrap(box).output).toContain('Nothing to change.');
  });
});
