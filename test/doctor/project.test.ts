import { describe, expect, test } from 'vitest';
import { found, many, ofSize } from '../memory/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { problems } from './support.ts';

const link = (target) => ({ link: target });
const inRepo = (files) => Object.fromEntries(Object.entries(files).map(([name, content]) => [`repo/${name}`, content]));

function findings(files, args = '') {
  const box = sandbox(inRepo(files));
  return found(box, box.report(`doctor --project ${args}`))
    .map((line) => line.replace(' repo/', ' '))
    .sort();
}

describe('a start in a subfolder', () => {
  test('gets what is left of the limit that holds there', () => {
    const files = {
      'AGENTS.md': ofSize(20_000),
      'fits/AGENTS.md': ofSize(12_768),
      'cut/AGENTS.md': ofSize(12_769),
      'cut/deeper/AGENTS.md': 'Text.',
      'raised/AGENTS.md': ofSize(20_000),
      'raised/.codex/config.toml': 'project_doc_max_bytes = 40000',
      'hidden/AGENTS.md': 'Text.',
      'hidden/AGENTS.override.md': '',
      '.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]',
      'fallback/TEAM.md': ofSize(20_000),
    };
    expect(findings(files)).toEqual([
      'codex-memory-cut cut/AGENTS.md',
      'codex-memory-cut cut/deeper/AGENTS.md',
      'codex-memory-cut fallback/TEAM.md',
      'codex-memory-hidden hidden/AGENTS.override.md',
    ]);
  });

  test("is checked in a worktree that lies in the main checkout's .claude", () => {
    const files = {
      '.claude/worktrees/w/.git/HEAD': 'ref: refs/heads/w\n',
      '.claude/worktrees/w/a/AGENTS.md': ofSize(40_000),
    };
    expect(findings(files, '.claude/worktrees/w')).toEqual(['codex-memory-cut .claude/worktrees/w/a/AGENTS.md']);
  });

  test("has its own configuration checked, and not the root's again", () => {
    const hooks = { Stop: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/stop.sh' }] }] };
    const files = {
      '.mcp.json': { json: { mcpServers: { own: { command: './stop.sh' } } } },
      'stop.sh': { text: '#!/bin/sh\n', mode: '755' },
      'a/.claude/settings.json': JSON.stringify({ hooks }),
      'b/.mcp.json': '{',
      'c/.codex/config.toml': 'model = ',
      'd/.agents/skills/s/SKILL.md': 'No frontmatter.',
    };
    expect(
      findings(files)
        .map((line) => line.replace(/^\S+ |:\d+$/g, ''))
        .sort(),
    ).toEqual(Object.keys(files).slice(2));
  });

  test('is told once what Claude Code drops there, and what Codex lacks', () => {
    const files = {
      'CLAUDE.md': '@AGENTS.md',
      'AGENTS.md': 'Text.',
      'a/CLAUDE.md': 'A.',
      '.claude/rules': link('../rules'),
      'rules/r.md': 'R.',
      'b/.mcp.json': '{"mcpServers":{}}',
    };
    expect(findings(files)).toEqual([
      'memory-lost-in-subfolder .claude/rules',
      'memory-lost-in-subfolder CLAUDE.md:1',
      'memory-one-client a/CLAUDE.md',
    ]);
  });
});

describe("what is not the project's own", () => {
  const broken = (folder) => ({
    [`${folder}/CLAUDE.md`]: '@../gone.md',
    [`${folder}/.claude/settings.json`]: '{',
  });

  test('is at most a note', () => {
    const folders = ['docs/ja', 'examples/app', 'ignored', 'skipped', 'test/fixtures/a', 'vendor/x'];
    const files = { '.gitignore': 'ignored/', '.dotrig.toml': '[bootstrap]\nskip = ["skipped"]' };
    expect(findings(Object.assign(files, ...folders.map(broken)))).toEqual(
      folders.map((folder) => `memory-not-own ${folder}/CLAUDE.md:1`),
    );
  });

  test("includes a plugin's list of servers", () => {
    const servers = '{ "db": { "command": "sh" } }';
    const files = {
      'plugins/a/.mcp.json': servers,
      'b/.codex-plugin/plugin.json': '{}',
      'b/.mcp.json': servers,
      'c/.mcp.json': servers,
    };
    expect(findings(files)).toEqual([expect.stringMatching(/^mcp-invalid c\//)]);
  });

  test('is checked by whoever names it', () => {
    expect(findings(broken('examples/app'), 'examples')).toEqual([
      'import-missing examples/app/CLAUDE.md:1',
      'settings-syntax examples/app/.claude/settings.json:1',
    ]);
  });

  test('does not include what loads at the start, or a folder of rules', () => {
    const files = {
      'CLAUDE.md': '@templates/a.md',
      'templates/a.md': '@./gone.md',
      'b/.claude/rules/templates/r.md': '@./gone.md',
    };
    expect(findings(files).filter((line) => line.startsWith('import-missing'))).toHaveLength(2);
  });
});

test('a page is no misnamed instruction file', () => {
  const pages = [
    'docs/agent.md',
    'docs/AGENT.md',
    'docs/api/agents.md',
    'src/agent.md',
    'ref/claude.md',
    'ref/tools.md',
    'app/agents.md/route.ts',
  ];
  const files = [...pages, 'api/agents.md', 'api/README.md', 'web/AGENT.md'].map((name) => [name, 'Text.']);
  expect(findings(Object.fromEntries(files))).toEqual([
    'memory-name-lookalike api/agents.md',
    'memory-name-near-miss web/AGENT.md',
  ]);
});

test('what a set-up step brings is awaited, and a single ignored file is not', () => {
  const files = {
    '.gitignore': 'generated/\nmine.md\n',
    '.gitmodules': '[submodule "team"]\r\n\tpath = team\r\n',
    'CLAUDE.md': '@generated/api.md\n@mine.md\n@~/.claude/mine.md\n',
    'AGENTS.md': link('generated/AGENTS.md'),
    '.claude/rules': link('../generated/rules'),
    '.claude/agents': link('../team/agents'),
    'a/CLAUDE.md': link('mine.md'),
  };
  expect(findings(files).filter((line) => !line.startsWith('memory-one-client'))).toEqual([
    'import-awaits-setup CLAUDE.md:1',
    'import-awaits-setup CLAUDE.md:2',
    'link-awaits-setup .claude/agents',
    'link-awaits-setup .claude/rules',
    'link-awaits-setup AGENTS.md',
    'memory-link-broken a/CLAUDE.md',
  ]);
});

test('an import that Codex does not expand is a note where its line says to read it', () => {
  const files = {
    'a/AGENTS.md': 'Follow @check.md here.',
    'a/check.md': 'A.',
    'b/AGENTS.md': '@check.md',
    'b/check.md': 'B.',
  };
  expect(findings(files)).toEqual(['codex-import-pointer a/AGENTS.md:1', 'codex-import-unexpanded b/AGENTS.md:1']);
});

test('a nested AGENTS.md is a note where the root names it, whatever its folder is called', () => {
  const folders = ['@acme/x', 'api', 'c++', 'café', 'my app'];
  const files = {
    'CLAUDE.md': '**api/AGENTS.md**, @acme/x/AGENTS.md, c++/AGENTS.md, café/AGENTS.md, `my app/AGENTS.md`',
    'AGENTS.md': link('CLAUDE.md'),
    ...Object.fromEntries([...folders, 'web'].map((folder) => [`${folder}/AGENTS.md`, 'Text.'])),
  };
  expect(findings(files).filter((line) => line.startsWith('agents-md-hidden'))).toEqual([
    'agents-md-hidden web/AGENTS.md',
  ]);
});

test('a $1 that is plainly no argument is a note', () => {
  const texts = [
    'It costs $1 a day.',
    'Use `WHERE id = $1`.',
    "Call `s.replace(/(a)/, '$1')`.",
    'About $1 per run.',
    'The plan is $1 a month.',
    "Run `rg '(a)' -r '$1'`.",
    'Run `gh pr view $1`.',
  ];
  const commands = many(texts.length, (index) => [`.claude/commands/${index}.md`, texts[index]]);
  expect(findings(commands).map((line) => line.replace(/ .*\/|\.md.*/g, ' ').trim())).toEqual([
    'argument-numbering 6',
    ...[0, 1, 2, 3, 4, 5].map((index) => `placeholder-in-code ${index}`),
  ]);
});

test('the budget warns until the project raises it', () => {
  const files = { 'a/CLAUDE.md': ofSize(33_000) };
  expect(findings(files)).toEqual(['memory-over-budget repo']);
  expect(findings({ ...files, '.dotrig.toml': '[memory]\nmax_bytes = 40000' })).toEqual([]);
});

test("a subfolder's personal hooks are judged from that folder", () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/done.sh' }] }] };
  const files = { '.claude/settings.json': '{}', 'api/.claude/settings.local.json': { json: { hooks } } };
  expect(findings(files).join()).toContain('hook-script-missing api/.claude/settings.local.json');
  const script = { 'api/done.sh': { text: '#!/bin/sh\n', mode: '755' } };
  expect(findings({ ...files, ...script }).join()).not.toContain('hook-script-missing');
});

test('a misspelt code in .dotrig.toml is reported', () => {
  const box = sandbox({ 'repo/.dotrig.toml': 'ignore = ["import-mising"]\n' });
  expect(box.report('doctor --project').findings).toMatchObject([{ code: 'key-misspelt', line: 1 }]);
});

test("the status line in a subfolder's local settings runs from that subfolder", () => {
  const box = sandbox({
    'repo/.claude/settings.json': { json: { language: 'English' } },
    'repo/api/.claude/settings.local.json': { json: { statusLine: { type: 'command', command: 'sh ./line.sh' } } },
    'repo/api/line.sh': 'echo ok\n',
  });
  expect(problems(box.report('doctor --project api'))).toEqual([]);
});
