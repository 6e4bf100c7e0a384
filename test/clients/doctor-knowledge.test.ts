// What doctor says of the clients, put to the clients.

import { describe, expect, test } from 'vitest';
import { CLAUDE_SETTINGS } from '../../installer/clients/claude/schema.ts';
import { CODEX_EVENTS, CODEX_HOOK_GRAMMAR } from '../../installer/clients/codex/hooks.ts';
import { launch } from '../../installer/clients/driver/launch.ts';
import { OFFLINE } from '../../scripts/tables/ask.ts';
import { CODEX_HOOKS, CONFIG, group, settings } from '../doctor/cases/build.ts';
import { AGENT_TEXTS } from '../doctor/cases/claude-prompts.ts';
import { SURVIVING, VOIDING } from '../doctor/cases/claude-settings.ts';
import { CONFIG_TEXTS, RULES_TEXTS, SKILL_TEXTS } from '../doctor/cases/codex.ts';
import { codes } from '../doctor/support.ts';
import { askCodex, claude, launchOf } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

const run = (box, client, ...args) => launch(launchOf(box, client), args, OFFLINE);

describe('Claude Code', () => {
  test.each([
    ...VOIDING.map(([name, json]) => ['ignores', name, json]),
    ...SURVIVING.map(([name, json]) => ['takes', name, json]),
  ])('%s a file with %s', async (verdict, _name, json) => {
    const { requests } = await claude(sandbox(settings({ ...json, model: 'claude-marker' })));
    expect(requests[0].model === 'claude-marker').toBe(verdict === 'takes');
  });

  test.each([['text'], [true], [{ key: [[]] }], [[[]]], [null]])(
    'rejects %j for every key where doctor does',
    async (value) => {
      const keys = Object.keys(CLAUDE_SETTINGS.keys).filter((key) => key !== 'hooks');
      const box = sandbox(settings(Object.fromEntries(keys.map((key) => [key, value]))));
      const { stdout } = await run(box, 'claude', 'doctor');
      const rejected = new Set([...stdout.matchAll(/› ([\w$]+)/g)].map(([, key]) => key));
      const reported = box.report('doctor').findings.filter(({ code }) => code === 'settings-value');
      const named = reported.map(({ message }) => /^`([\w$]+)/.exec(message)[1]);
      expect(named.length).toBeGreaterThan(50);
      expect(named.filter((key) => !rejected.has(key))).toEqual([]);
    },
  );

  test('lists the agents that doctor expects, and no others', async () => {
    const named = AGENT_TEXTS.map(([, text, code], index) => ({ name: `helper${index}`, text, code }));
    const files = named.map(({ name, text }) => [`home/.claude/agents/${name}.md`, text.replace(/helper$/m, name)]);
    const { init } = await claude(sandbox(Object.fromEntries(files)));
    const expected = named
      .filter(({ code }) => code === undefined || code === 'frontmatter-cut')
      .map(({ name }) => name);
    expect(init.agents.filter((name) => name.includes('helper')).sort()).toEqual(expected.sort());
  });
});

describe('Codex', () => {
  test.each(CONFIG_TEXTS)('starts with %j unless doctor says otherwise', async (text, code) => {
    const outcome = await run(sandbox({ [CONFIG]: `${text}\n` }), 'codex', 'features', 'list');
    expect(outcome.code, outcome.stderr).toBe(Number(code?.startsWith('codex-config-') ?? false));
  });

  test.each(RULES_TEXTS)('judges the rules %j as doctor does', async (text, valid) => {
    const outcome = await run(
      sandbox({ 'repo/a.rules': `${text}\n` }),
      'codex',
      'execpolicy',
      'check',
      '--rules',
      'a.rules',
      'ls',
    );
    expect(outcome.code === 0, outcome.stderr).toBe(valid);
  });

  test('loads the skills that doctor expects, and no others', async () => {
    const box = sandbox(
      Object.fromEntries(SKILL_TEXTS.map(([text], index) => [`home/.agents/skills/${index}/SKILL.md`, text])),
    );
    const { data } = await askCodex(box, 'skills/list', { cwds: [box.repo] });
    const isLoaded = (index) => data[0].skills.some(({ path }) => path.endsWith(`/${index}/SKILL.md`));
    expect(SKILL_TEXTS.map((_, index) => isLoaded(index))).toEqual(SKILL_TEXTS.map(([, loads]) => loads));
  });

  test.each([
    ['in ~/.codex', () => ({})],
    ['in a linked CODEX_HOME', (box) => ({ CODEX_HOME: box.path('home/link') })],
  ])('trusts by the hash that doctor computes, %s', async (_place, envOf) => {
    const variants = [
      {},
      { timeout: 0 },
      { timeout: 30, statusMessage: 'é "x"' },
      { onFailure: 'block', extra: 1 },
      { async: true },
      { additionalContextLimit: 5 },
      { additionalContextLimit: 2500 },
    ];
    const groups = variants.map((more, index) =>
      group({ command: `echo ${index}`, ...more }, index % 2 ? '.*' : undefined),
    );
    const hooks = Object.fromEntries(CODEX_EVENTS.map((event) => [event, groups]));
    const box = sandbox({ ...settings({ hooks }, CODEX_HOOKS), 'home/link': { link: '.codex' } });
    const env = envOf(box);
    const listed = (await askCodex(box, 'hooks/list', { cwds: [box.repo] }, env)).data[0].hooks;
    const keepsMatcher = (event) =>
      listed.some(({ eventName, matcher }) => matcher && eventName.toLowerCase() === event.toLowerCase());
    expect(CODEX_EVENTS.filter(keepsMatcher)).toEqual(
      CODEX_EVENTS.filter((event) => !CODEX_HOOK_GRAMMAR.unmatchedEvents.includes(event)),
    );
    const isPending = () => codes(box.report('doctor', { env })).includes('hook-untrusted');
    expect(isPending()).toBe(true);

    box.write({
      [CONFIG]: listed
        .map(({ key, currentHash }) => `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`)
        .join(''),
    });
    expect(isPending()).toBe(false);
    box.write(settings({ hooks: { ...hooks, PreToolUse: groups.toReversed() } }, CODEX_HOOKS));
    expect(isPending()).toBe(true);
  });
});
