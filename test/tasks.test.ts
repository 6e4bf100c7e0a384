// Runs the commands of docs/tasks.md in a terminal of 80 columns.
// After a change of wording, --update rewrites the output on that page, and docs/wizard.svg.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agent, skill } from './support/homes.ts';
import { under } from './support/kits.ts';
import { CLI, PACKAGE, sandbox } from './support/sandbox.ts';
import { KEYS, terminal } from './support/terminal.ts';
import { wizardPicture } from './ui/wizard-picture.ts';

const PAGE = join(PACKAGE, 'docs/tasks.md');
const OMITTED = '…';

/** A fixed author and date give each stand-in repository the same commit on every run. */
const GIT_ENV = { GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z' };

const REPOSITORIES = {
  'github/anthropics/skills': { 'skills/pdf/SKILL.md': skill('pdf'), 'skills/xlsx/SKILL.md': skill('xlsx') },
  'github/your-org/team-kit': {
    'claude/agents/oncall.md': agent('oncall'),
    'claude/settings.json': { json: { permissions: { ask: ['Bash(git push *)'] } } },
  },
  'stow/dotfiles': {
    'claude/.claude/CLAUDE.md': 'Answer briefly.\n',
    'claude/.claude/agents/scout.md': agent('scout'),
    'claude/.claude/settings.json': {
      json: {
        enabledPlugins: { 'review@tools': true },
        extraKnownMarketplaces: { tools: { source: { source: 'github', repo: 'your-org/tools' } } },
      },
    },
  },
  'laptop/shop': {
    'package.json': { json: { name: 'shop', scripts: { test: 'vitest run' } } },
    '.claude/skills/release/SKILL.md': skill('release'),
  },
};

function machines() {
  const box = sandbox({
    'bin/dotrig': { text: `#!/bin/sh\nexec node '${CLI}' "$@"\n`, mode: '755' },
    'laptop/.claude/skills/deploy/SKILL.md': skill('deploy'),
  });
  const gitConfig = `[user]\nname = you\nemail = you@example.com\n[init]\ndefaultBranch = main\n[url "file://${box.path('github')}/"]\ninsteadOf = https://github.com/\n`;
  for (const home of ['home', 'laptop', 'stow', 'second']) box.write({ [`${home}/.gitconfig`]: gitConfig });
  for (const [folder, files] of Object.entries(REPOSITORIES)) {
    box.write(under(folder, files));
    box.spawn('sh', ['-c', 'git init --template= && git add --all && git commit -m first'], {
      cwd: folder,
      env: GIT_ENV,
    });
  }
  box.git(['init', '--bare', '--template=', box.path('github/you/agent-kit')]);
  for (const name of ['CLAUDE.md', 'agents', 'settings.json'])
    box.write({ [`stow/.claude/${name}`]: { link: `../dotfiles/claude/.claude/${name}` } });
  return box;
}

const haveAll = (box, paths) => expect(paths.filter((path) => !box.exists(path))).toEqual([]);

/** For each block of the page in turn: the folder in which it runs, whose first name is the home, and its outcome. */
const BLOCKS: [string, (box) => void][] = [
  ['laptop', (box) => haveAll(box, ['laptop/.claude/hooks/protect-paths.sh', 'laptop/.codex/AGENTS.md'])],
  [
    'stow',
    (box) => {
      expect(box.git('status --porcelain', 'stow/dotfiles')).toBe('');
      expect(box.isLink('stow/.claude/agents')).toBe(true);
      haveAll(box, ['stow/.codex/agents/scout.toml']);
    },
  ],
  [
    'laptop',
    (box) => {
      haveAll(box, ['laptop/.claude/skills/pdf', 'laptop/.agents/skills/pdf', 'laptop/.codex/agents/oncall.toml']);
      expect(box.exists('laptop/.claude/skills/xlsx')).toBe(false);
    },
  ],
  ['laptop', (box) => expect(box.git('ls-tree --name-only main', 'github/you/agent-kit')).toContain('sources.toml')],
  [
    'second',
    (box) =>
      haveAll(
        box,
        ['skills/deploy', 'skills/pdf', 'agents/oncall.md'].map((one) => `second/.claude/${one}`),
      ),
  ],
  [
    'laptop',
    (box) => expect(box.read('laptop/agent-kit/claude/skills/deploy/SKILL.md')).toContain('Run the tests first.'),
  ],
  ['laptop/shop', (box) => expect(box.read('laptop/shop/AGENTS.md')).toContain('npm test')],
  ['laptop/shop', (box) => expect(box.read('laptop/.claude/settings.json')).toContain('Bash(git push *)')],
  [
    'laptop',
    (box) => {
      expect(box.git('status --porcelain', 'laptop/shop')).toBe('');
      expect(box.exists('laptop/.claude/hooks/notify.sh')).toBe(false);
    },
  ],
];

/** Answers every question with Enter, and returns the screen. */
async function run(box, cwd, line) {
  const env = { HOME: box.path(cwd.split('/')[0]), PATH: `${box.path('bin')}:${box.env().PATH}` };
  const session = terminal(box, [], { program: ['sh', '-c', line], cwd, env, rows: 24 });
  const hasEnded = session.exit().then(() => true);
  for (let answered = 0; ; answered++) {
    const nextQuestion = new RegExp(`(?:^✓ [^]*){${answered}}^\\? [^]*esc cancels$`, 'm');
    const isOver = session.waitForScreen(nextQuestion).then(
      () => false,
      () => hasEnded,
    );
    if (await isOver) break;
    if (line === 'dotrig' && session.screen().includes('? Apply this plan?'))
      await expect(wizardPicture(session.screen())).toMatchFileSnapshot(join(PACKAGE, 'docs/wizard.svg'));
    session.send(KEYS.enter);
  }
  expect(await session.exit(), `${line}\n${session.screen()}`).toBe(0);
  return session
    .screen()
    .trimEnd()
    .replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, '2026-01-05 09:30');
}

/** The output, with as many paragraphs before and after the `…` as the page has. */
function shortenedLike(shown, output) {
  const pattern = shown.split('\n\n');
  const gap = pattern.indexOf(OMITTED);
  if (gap < 0) return output;
  const paragraphs = output.split('\n\n');
  const tail = paragraphs.slice(paragraphs.length - (pattern.length - gap - 1));
  return [...paragraphs.slice(0, gap), OMITTED, ...tail].join('\n\n');
}

test('the worked tasks do what the page says, and print what it shows', async () => {
  const box = machines();
  // The blocks are at the odd positions.
  const pieces = readFileSync(PAGE, 'utf8').split(/(?<=^```console\n)([^]*?)(?=\n```$)/m);
  expect(pieces).toHaveLength(2 * BLOCKS.length + 1);
  for (const [index, [cwd, checkOutcome]] of BLOCKS.entries()) {
    const steps = [];
    for (const step of pieces[2 * index + 1].split(/^\$ /m).slice(1)) {
      const [line, ...shown] = step.trimEnd().split('\n');
      steps.push(`$ ${line}\n${shortenedLike(shown.join('\n'), await run(box, cwd, line))}`.trimEnd());
    }
    checkOutcome(box);
    pieces[2 * index + 1] = steps.join('\n');
  }
  await expect(pieces.join('')).toMatchFileSnapshot(PAGE);
});
