// The listings of skills and agents that dotrig predicts, against those that each client sends.
import { expect, test } from 'vitest';
import { listingOf } from '../../installer/clients/listings.ts';
import { loadSetup } from '../../installer/clients/setup.ts';
import { startAt } from '../../installer/clients/start.ts';
import { claudeSkillSet, codexSkillSet } from '../memory/skill-sets.ts';
import { claude, codex } from '../support/clients.ts';
import { inProcess } from '../support/in-process.ts';
import { sandbox } from '../support/sandbox.ts';

/** Set it to try sets that have not been tried before. */
const FIRST_SEED = Number(process.env.DOTRIG_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: 30 }, (_, index) => FIRST_SEED + index);

function textsIn(value): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

const entriesIn = (text, section, before) => section.exec(text)?.[1].split(before) ?? [];

/** Each entry of both listings, as the client sends it. */
const SENT = {
  async claude(box, options) {
    const run = await claude(box, options);
    const text = textsIn(run.requests[0]).join('\n\n');
    return {
      skills: entriesIn(text, /for use with the Skill tool:\n\n(- .*(?:\n(?:- |TRIGGER|SKIP).*)*)/, /\n(?=- )/),
      agents: entriesIn(text, /Available agent types for the Agent tool:\n([\s\S]*?\))\n\n/, /(?<=\))\n(?=- )/),
    };
  },
  async codex(box, options) {
    const run = await codex(box, options);
    expect(run.code, run.stderr).toBe(0);
    const text = textsIn(run.requests[0]).join('\n\n');
    return {
      skills: entriesIn(text, /### Available skills\n(- .*(?:\n- .*)*)/, '\n'),
      agents: entriesIn(text, /Available roles:\n([\s\S]*?\n\})(?!\n[\w-]+: \{)/, /(?<=\n\})\n/),
    };
  },
};

/** Of what a client brings along, dotrig knows the name and the length. */
function expectSame(sent: string[], predicted) {
  const bundled = new Set(predicted.filter(({ file }) => !file).map(({ name }) => name));
  const outline = (line) => {
    const [, name] = /^(?:- )?([^ ]*?):?(?: |$)/.exec(line) ?? [];
    const isOwn = predicted.some((one) => one.line === line);
    return bundled.has(name) && !isOwn ? `${name} in ${line.length}` : line;
  };
  expect(predicted.map(({ name, line, characters }) => line ?? `${name} in ${characters}`)).toEqual(sent.map(outline));
}

async function compare(client, box, { cwd = 'repo', env = {} } = {}) {
  const listing = listingOf(loadSetup(startAt(inProcess(box, env).context, box.path(cwd))), client);
  const sent = await SENT[client](box, { cwd, env });
  expectSame(
    sent.skills,
    listing.skills.filter(({ state }) => state !== 'dropped'),
  );
  expectSame(sent.agents, listing.agents);
  return listing;
}

test.each(SEEDS)('Claude Code lists set %i as dotrig says', async (seed) => {
  const [box, set] = [sandbox(), claudeSkillSet(seed)];
  box.write(set.filesIn(box));
  await compare('claude', box, set);
});

test.each(SEEDS)('Codex lists set %i as dotrig says', async (seed) => {
  const [box, set] = [sandbox(), codexSkillSet(seed)];
  box.write(set.filesIn(box));
  await compare('codex', box, set);
});
