// Whether a file of the user's may go into a kit, and in what form.
import { isUtf8 } from 'node:buffer';
import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../clients/files.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { Entry } from '../engine/entry.ts';
import { readContent, readTree, type Tree, withoutLitter } from '../engine/tree.ts';
import { Refusal } from '../errors.ts';
import { findSecrets, redact } from '../formats/secrets.ts';
import { grantsOfFile } from '../kit/grants.ts';
import { childPath, isInside } from '../paths.ts';
import { clientFolders } from './keepers.ts';
import type { Offer } from './machine.ts';
import { namesHome, portableText } from './portable.ts';
import { leaveBehind, leaveSecret, type Survey } from './survey.ts';

const SECRET_NAMES = [
  /^\.env(\.(?!example|sample|template).+)?$/,
  /^id_(rsa|ecdsa|ed25519)$|\.(pem|p12|pfx|key)$/,
  /^\.(netrc|pgpass|git-credentials)$/,
  /^\.?(credentials|auth|token)\.json$/,
  /^(secrets?|credentials|token|api[-_]?key)(\.(txt|env|ya?ml|toml|json))?$/,
];

/** Prose is judged leniently, but a server or a hook that a file declares is judged as a setting is. */
function secretIn(path: string, text: string, grants: readonly string[]): { kind: string; line?: number } | undefined {
  if (SECRET_NAMES.some((pattern) => pattern.test(basename(path).toLowerCase()))) return { kind: 'by its name' };
  const isInGrant = grants.some((grant) => redact(grant) !== grant);
  return findSecrets(text)[0] ?? (isInGrant ? { kind: 'in a server, hook or permission' } : undefined);
}

function leadsOut(folder: string, name: string, entry: Entry): boolean {
  return (
    entry.kind === 'link' &&
    (entry.target.startsWith('/') || !isInside(folder, join(folder, dirname(name), entry.target)))
  );
}

/** What a package manager makes again. */
export const PACKAGES = /(?:^|\/)(?:node_modules|\.?venv)(?:\/|$)/;

/** A link to the user's other dotfiles gives way to what it leads to. Stow makes one for each file of a skill. */
function contentAt({ context, draft }: Survey, real: string): Tree {
  const tree = withoutLitter(readTree(draft, real));
  const isAllLinks = tree.get(SKILL_FILE)?.kind === 'link';
  const mayFollow = (end: string): boolean =>
    ['file', 'folder'].includes(draft.stat(end).kind) &&
    !isInside(end, real) &&
    (isAllLinks ||
      isInside(workTreeOf(real) ?? real, end) ||
      clientFolders(context, draft).some((folder) => isInside(folder, end)));
  const entries = [...tree].flatMap(([name, entry]): [string, Entry][] => {
    const end = leadsOut(real, name, entry) ? draft.resolve(join(real, name)) : undefined;
    if (end === undefined || !mayFollow(end)) return [[name, entry]];
    return [...readContent(draft, end)].map(([below, one]) => [childPath(name, below), one]);
  });
  return new Map(entries.filter(([name]) => !PACKAGES.test(name)));
}

/** One entry as it may go into the kit, or undefined once the reason against it is noted. */
function portableEntry(survey: Survey, { id, path }: Offer, name: string, entry: Entry): Entry | undefined {
  const at = join(path, name);
  const refuse = (why: string, fix: string): undefined => leaveBehind(survey, id, at, why, fix);
  if (basename(at) === '.git')
    return refuse('it is a git repository of its own', '`dotrig add URL` pins it for every machine.');
  if (entry.kind === 'special') return refuse('it is not a regular file', 'Move it away, then adopt again.');
  if (leadsOut(path, name, entry)) {
    return refuse('this link leads out of its folder', 'Put the file itself there, then adopt again.');
  }
  if (entry.kind !== 'file') return entry;
  const text = entry.content.toString();
  const grants = grantsOfFile(at, text, true);
  const secret = secretIn(at, text, grants);
  if (secret && !survey.isNamed(id)) {
    const fix = `Take the secret out and adopt again. If it is none, name the item: --only ${id}.`;
    return leaveSecret(survey, id, { path: at, line: secret.line }, `it seems to hold a secret (${secret.kind})`, fix);
  }
  if (!namesHome(survey.context, text)) return entry;
  // A client expands no ~ in a program's path or a permission.
  const mayRewrite = isUtf8(entry.content) && !namesHome(survey.context, grants.join('\n'));
  const portable = mayRewrite ? portableText(survey.context, at, text) : undefined;
  if (portable !== undefined) return { ...entry, content: Buffer.from(portable) };
  return refuse("it holds this machine's home path", 'Have it read $HOME instead, then adopt again.');
}

export function portableContent(survey: Survey, offer: Offer): Tree | undefined {
  const { draft } = survey;
  const content = new Map<string, Entry>();
  try {
    for (const [name, entry] of offer.content ?? contentAt(survey, draft.resolve(offer.source ?? offer.path))) {
      const portable = portableEntry(survey, offer, name, entry);
      if (!portable) return undefined;
      content.set(name, portable);
    }
    return content;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return leaveBehind(survey, offer.id, error.place?.path ?? offer.path, error.message, error.next);
  }
}
