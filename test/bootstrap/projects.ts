import { expect } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

/** A sandbox whose repository holds `files`. */
export function project(files = {}, options = {}) {
  return sandbox(Object.fromEntries(Object.entries(files).map(([name, spec]) => [`repo/${name}`, spec])), options);
}

export function bootstrap(box, flags = '', options = {}) {
  const run = box.dotrig(`bootstrap --yes ${flags}`, options);
  expect(run.code, run.output).toBe(0);
  return run;
}

export const packageJson = (fields) => ({ json: { name: 'app', ...fields } });

/** Each way in which a folder can start: its files, and the marks that both clients must get once. */
export const STARTS = {
  'CLAUDE.md alone': { 'CLAUDE.md': 'MARK_A\n' },
  'AGENTS.md alone': { 'AGENTS.md': 'MARK_A\n' },
  'AGENTS.md linked': { 'CLAUDE.md': 'MARK_A\n', 'AGENTS.md': { link: 'CLAUDE.md' } },
  'CLAUDE.md linked': { 'AGENTS.md': 'MARK_A\n', 'CLAUDE.md': { link: 'AGENTS.md' } },
  'an import of AGENTS.md': { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'MARK_A\n' },
  'an import of CLAUDE.md': { 'CLAUDE.md': 'MARK_A\n', 'AGENTS.md': '@CLAUDE.md\n\nMARK_B\n' },
  'a pointer in words': { 'CLAUDE.md': '# CLAUDE.md\n\nRead AGENTS.md first.\n', 'AGENTS.md': 'MARK_A\n' },
  'a wordy pointer': { 'CLAUDE.md': 'See AGENTS.md for:\n\n- commands\n', 'AGENTS.md': 'MARK_A\n' },
  equal: { 'CLAUDE.md': 'MARK_A\n', 'AGENTS.md': 'MARK_A\n' },
  'equal but for CRLF and a BOM': { 'CLAUDE.md': 'MARK_A\nMARK_B\n', 'AGENTS.md': '\uFEFFMARK_A\r\nMARK_B\r\n' },
  different: {
    'CLAUDE.md': '# App\n\n## Rules\n\n- MARK_A\n- MARK_B\n\n```sh\nMARK_C\n```\n',
    'AGENTS.md': '# App\r\n\r\n```sh\r\nMARK_D\r\n```\r\n\r\n## Rules\r\n\r\n- MARK_E\r\n- MARK_A',
  },
  'AGENTS.md checked out as text': { 'CLAUDE.md': 'MARK_A\n', 'AGENTS.md': 'CLAUDE.md' },
  'CLAUDE.md checked out as text': { 'AGENTS.md': 'MARK_A\n', 'CLAUDE.md': 'AGENTS.md' },
  'an empty CLAUDE.md': { 'CLAUDE.md': '', 'AGENTS.md': 'MARK_A\n' },
  '.claude/CLAUDE.md alone': { '.claude/CLAUDE.md': 'MARK_A\n' },
  '.claude/CLAUDE.md and AGENTS.md': { '.claude/CLAUDE.md': 'MARK_A\nMARK_B\n', 'AGENTS.md': 'MARK_A\nMARK_C\n' },
  '.claude/AGENTS.md alone': { '.claude/AGENTS.md': 'MARK_A\n' },
  'all three': { 'CLAUDE.md': 'MARK_A\n', '.claude/CLAUDE.md': 'MARK_B\n', 'AGENTS.md': 'MARK_A\nMARK_C\n' },
};

/** A start at the root and again in `pkg/`, where its marks are `MARK_PKG_…`. */
export function atRootAndNested(start) {
  const nested = Object.entries(start).map(([name, spec]) => [
    `pkg/${name}`,
    typeof spec === 'string' ? spec.replaceAll('MARK_', 'MARK_PKG_') : spec,
  ]);
  return { ...start, ...Object.fromEntries(nested), 'pkg/code.txt': 'code\n' };
}

export function marksIn(files) {
  const texts = Object.values(files).filter((spec) => typeof spec === 'string');
  return [...new Set(texts.join('\n').match(/MARK_\w+/g))];
}

export const skill = (name, more = '', body = `MARK_${name}`) =>
  `---\nname: ${name}\ndescription: Does ${name}\n${more}---\n\n${body}\n`;
export const agent = (name, more = '', body = `MARK_${name}\n\nSay "so".`) => skill(name, more, body);
export const servers = (mcpServers) => ({ json: { mcpServers } });

/** A project with one of each thing that Codex can be given. */
export const TEAM = {
  'CLAUDE.md': '# App\n',
  '.claude/skills/deploy/SKILL.md': skill('deploy'),
  '.claude/agents/reviewer.md': agent('reviewer', 'model: sonnet\n'),
  '.claude/commands/git/sync.md': '---\ndescription: Sync\n---\n\nMARK_sync $ARGUMENTS\n',
  '.mcp.json': servers({ notes: { command: 'node', args: ['notes.js'], env: { NOTES_MODE: 'team' } } }),
  'notes.js': '',
};
