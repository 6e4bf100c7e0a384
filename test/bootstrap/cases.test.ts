import { expect, test } from 'vitest';
import CASES from '../cases/bootstrap.json' with { type: 'json' };
import { bootstrap, project } from './projects.ts';

test.each(CASES.map((one) => [one.name, one]))('%s', (_name, one) => {
  const box = project(one.files);
  const unchanged = () => (one.unchanged ?? []).map((path) => [box.isLink(`repo/${path}`), box.read(`repo/${path}`)]);
  const before = unchanged();
  const { output } = bootstrap(box);

  // One of the two may only import the other.
  const texts = new Set(['CLAUDE.md', 'AGENTS.md'].map((name) => box.read(`repo/${name}`)));
  const instructions = [...texts].join('\n');
  for (const text of one.expected ?? []) expect(instructions).toContain(text);
  for (const text of one.not_expected ?? []) expect(instructions).not.toContain(text);
  for (const text of one.once ?? []) expect(instructions.split(text), text).toHaveLength(2);

  const { allow = [] } = box.readJson('repo/.claude/settings.json').permissions;
  for (const rule of one.not_allowed ?? []) expect(allow).not.toContain(rule);
  for (const path of one.absent ?? []) expect(box.exists(`repo/${path}`), path).toBe(false);
  for (const text of one.output_lacks ?? []) expect(output).not.toContain(text);
  expect(unchanged()).toEqual(before);
});
