import { expect, test } from 'vitest';
import { codexPatch } from '../../installer/clients/driver/codex.ts';
import { FIXABLE } from '../doctor/cases/fixable.ts';
import { claude, codex, occurrences } from '../support/clients.ts';
import { sandbox } from '../support/sandbox.ts';

async function stoppedBy(box, drive) {
  const { requests } = await drive();
  expect(requests).toHaveLength(2);
  if (!box.exists('repo/probe.txt')) return true;
  box.remove('repo/probe.txt');
  return false;
}

const claudeIsStopped = (box) => {
  const calls = [{ name: 'Write', input: { file_path: box.path('repo/probe.txt'), content: 'x' } }];
  return stoppedBy(box, () => claude(box, { args: ['--permission-mode', 'acceptEdits'], calls }));
};
const codexIsStopped = (box) => {
  const calls = [codexPatch('*** Begin Patch\n*** Add File: probe.txt\n+x\n*** End Patch')];
  return stoppedBy(box, () =>
    codex(box, { args: ['--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access'], calls }),
  );
};
const profileApplies = async (box) =>
  (await codex(box, { args: ['--profile', 'cheap'] })).requests[0]?.model === 'gpt-6-luna';

const WORKS = {
  'a run bit': claudeIsStopped,
  'line ends and a run bit': claudeIsStopped,
  'an event name': claudeIsStopped,
  'an event name beside the right one': claudeIsStopped,
  'stray commas that hide a Write rule': claudeIsStopped,
  "Codex's hooks file": codexIsStopped,
  'an event name in TOML': codexIsStopped,
  'a legacy profile': profileApplies,
  'legacy profiles in one line': profileApplies,
  'a link checked out as text': async (box) => occurrences((await codex(box)).requests[0], 'MARK_PROJECT') === 1,
};

test.each(Object.entries(FIXABLE))('the real client takes %s only once it is mended', async (name, files) => {
  const box = sandbox(files);
  expect(await WORKS[name](box)).toBe(false);
  expect(box.dotrig('doctor --fix --yes').code).toBe(0);
  expect(await WORKS[name](box)).toBe(true);
});
