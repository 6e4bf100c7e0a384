// What the model found in any client's agents, commands, skills and styles, as findings.
import { basename } from 'node:path';
import { MAX_SKILL_NAME_LENGTH } from '../clients/codex/definitions.ts';
import type { Client, Definition, Ignored } from '../clients/model.ts';
import { realOf } from '../disk/files.ts';
import { type Check, finding } from '../findings/finding.ts';
import { quoted } from '../findings/wording.ts';
import { contractHome } from '../paths.ts';
import type { Scope } from './scope.ts';

const NOTE = /^(?:readme|changelog|license|contributing|notes?|index|todo|claude|agents|_.*)(?:\.[\w-]+)?\.md$/i;

export function isNote(path: string): boolean {
  return NOTE.test(basename(path));
}

const FIELD_PROBLEMS = {
  'not-text': ['is not text', 'Put the value in double quotes.'],
  punctuation: ['holds a colon or starts with a dash', 'Rename it.'],
  'too-long': [`has more than ${MAX_SKILL_NAME_LENGTH} characters`, 'Shorten it.'],
} as const;

export function describeField({ key, problem }: Ignored & { why: 'bad-field' }): [problem: string, fix: string] {
  if (problem === 'missing') return [`The frontmatter has no \`${key}\``, `Add \`${key}:\` to the frontmatter.`];
  return [`The \`${key}\` ${FIELD_PROBLEMS[problem][0]}`, FIELD_PROBLEMS[problem][1]];
}

export function* checkShadowed({ context, disk }: Scope, { title }: Client, loser: Definition): Check {
  const { kind, name, path, folder, ignored } = loser;
  if (ignored?.why === 'same-file' && ignored.by.name !== name) {
    const message = `/${name} and /${ignored.by.name} are one file, and ${title} offers only one of the two names.`;
    yield finding('name-clash', { path }, message, 'Make one of them a copy, or remove it.');
  }
  if (ignored?.why !== 'shadowed' || realOf(disk, ignored.by.path) === realOf(disk, path)) return;
  const winner = ignored.by;
  const other = contractHome(context.home, winner.path);
  const isBeside = winner.folder.path === folder.path;
  const message =
    isBeside && winner.kind === kind
      ? `${other} is also named ${quoted(name)}, and ${title} keeps only one of the two.`
      : `The ${winner.kind} ${other} has the name ${quoted(name)} too, and takes priority over this ${kind}.`;
  const isMeant =
    (['project', 'managed'].includes(winner.folder.level) && !isBeside && winner.kind === kind) ||
    (folder.level === 'system' && !isBeside) ||
    (!loser.layer && winner.text === loser.text);
  yield finding(
    isMeant ? 'name-overridden' : 'name-clash',
    loser.layer?.at(['name']) ?? { path },
    message,
    'To keep both, rename one.',
  );
}
