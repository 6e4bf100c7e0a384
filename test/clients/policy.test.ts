import { join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { CONFIG, settings } from '../doctor/cases/build.ts';
import { POLICIES, wordsOf } from '../model/policies.ts';
import { claude, codex, occurrences } from '../support/clients.ts';
import {
  canManage,
  MANAGED_CONFIG,
  MANAGED_SETTINGS,
  managedCommand,
  managedReport,
  SYSTEM_CONFIG,
} from '../support/managed.ts';
import { sandbox } from '../support/sandbox.ts';

const commandOf = (box, client) => managedCommand(box, join(inject('clientBin'), client));

/** Starts the client, and returns a test for whether a name was in effect. */
const RUNS = {
  async claude(box) {
    const calls = [{ name: 'Write', input: { file_path: box.path('repo/my-rule'), content: 'x' } }];
    const { init } = await claude(box, {
      command: commandOf(box, 'claude'),
      args: ['--permission-mode=acceptEdits'],
      calls,
    });
    const listed = [...init.agents, ...init.slash_commands];
    return (name) => (name === 'my-rule' ? !box.exists('repo/my-rule') : listed.includes(name));
  },
  async codex(box) {
    const { requests } = await codex(box, {
      command: commandOf(box, 'codex'),
      args: ['--dangerously-bypass-hook-trust'],
    });
    return (name) => occurrences(requests[0], name) > 0;
  },
};

describe.skipIf(!canManage).each(Object.entries(POLICIES))(
  'what policy takes from %s',
  (client, { files, rows, everything }) => {
    test.each(rows)('%s', async (_name, policy, lost) => {
      const box = sandbox({ ...files, ...policy });
      const arrived = await RUNS[client](box);
      expect(wordsOf(everything).filter((name) => !arrived(name) && !box.exists(`home/${name}`))).toEqual(
        wordsOf(lost),
      );
    });
  },
);

describe.skipIf(!canManage)('`memory` names the instructions that arrive', () => {
  const FALLBACK = 'project_doc_fallback_filenames = ["TEAM.md"]';
  const trusting = (box) => `[projects."${box.repo}"]\ntrust_level = "trusted"`;
  test.each([
    ['a fallback name of the system', () => ({ [SYSTEM_CONFIG]: FALLBACK }), 1],
    [
      'which the user overrides',
      () => ({ [SYSTEM_CONFIG]: FALLBACK, [CONFIG]: 'project_doc_fallback_filenames = []' }),
      0,
    ],
    ['a managed one', () => ({ [MANAGED_CONFIG]: FALLBACK, [CONFIG]: 'project_doc_fallback_filenames = []' }), 1],
    [
      'a project that the system trusts',
      (box) => ({ [SYSTEM_CONFIG]: trusting(box), 'repo/.codex/config.toml': FALLBACK }),
      1,
    ],
  ])('Codex: %s', async (_name, filesOf, count) => {
    const box = sandbox({ 'repo/TEAM.md': 'MARK_team', 'etc/codex/AGENTS.md': 'MARK_unread' });
    box.write(filesOf(box));
    const { requests } = await codex(box, { command: commandOf(box, 'codex') });
    expect(occurrences(requests[0], 'MARK_')).toBe(count);
    expect((await managedReport(box, 'memory --client codex')).atStart).toHaveLength(count);
  });

  test('Claude Code: a managed claudeMd, between the managed file and rules', async () => {
    const box = sandbox({
      ...settings({ claudeMd: 'MARK_setting @/etc/claude-code/more.md' }, MANAGED_SETTINGS),
      'etc/claude-code/more.md': 'MARK_import',
      'etc/claude-code/CLAUDE.md': 'MARK_file',
      'etc/claude-code/.claude/rules/a.md': 'MARK_rule',
    });
    const { requests } = await claude(box, { command: commandOf(box, 'claude') });
    expect(JSON.stringify(requests[0]).match(/MARK_\w+/g)).toEqual(['MARK_file', 'MARK_setting', 'MARK_rule']);
    expect((await managedReport(box, 'memory --client claude')).atStart).toMatchObject([
      { path: '/etc/claude-code/CLAUDE.md' },
      { path: `/${MANAGED_SETTINGS}`, key: 'claudeMd', bytes: 38 },
      { path: '/etc/claude-code/.claude/rules/a.md' },
    ]);
  });
});
