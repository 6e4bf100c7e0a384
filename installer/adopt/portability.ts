// Whether a file of the user's may go into a kit, and in what form.
import { isUtf8 } from 'node:buffer';
import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../clients/files.ts';
import { workTreeOf } from '../disk/repository.ts';
import type { Entry } from '../engine/entry.ts';
import { readContent, readTree, type Tree, withoutLitter } from '../engine/tree.ts';
import { type Place, Refusal } from '../errors.ts';
import { finding } from '../findings/finding.ts';
import { findSecrets, redact } from '../formats/secrets.ts';
import { grantsOfFile } from '../kit/grants.ts';
import { SCRIPT } from '../kit/project-hooks.ts';
import { covers } from '../parts.ts';
import { childPath, isInside } from '../paths.ts';
import { clientFolders } from './keepers.ts';
import type { Offer } from './machine.ts';
import { namesHome, portableText } from './portable.ts';
import { leaveBehind, leaveSecret, type Survey } from './survey.ts';

const BY_NAME = 'by its name';
const SECRET_NAMES = [
  /^\.env(\.(?!example|sample|template).+)?$/,
  /^id_(rsa|ecdsa|ed25519)$|\.(pem|p12|pfx|key)$/,
  /^\.(netrc|pgpass|git-credentials)$/,
  /^\.?(credentials|auth|token)\.json$/,
  /^(secrets?|credentials|token|api[-_]?key)(\.(txt|env|ya?ml|toml|json))?$/,
];

/** Among helpers, which may be anything. */
const SECRET_PLACES =
  /(?:^|\/)(?:secrets?|credentials?|keys|tokens)\/|(?:^|[/._-])(?:auth|secrets?|credentials?)(?:[._-][^/]*)?\.(?:json|ya?ml|toml|txt)$/i;
const DATA_FILE = /\.(?:json|ya?ml|toml|ini|env|conf)$/;

interface Suspicion {
  kind: string;
  line?: number;
}

/** Prose is judged leniently, but a helper's data, and a server or a hook that a file declares, are judged as settings are. */
function secretIn({ id, name }: Offer, path: string, text: string, grants: readonly string[]): Suspicion | undefined {
  const isHelper = covers('files', id) && !name.startsWith('skills/');
  if (
    SECRET_NAMES.some((pattern) => pattern.test(basename(path).toLowerCase())) ||
    (isHelper && SECRET_PLACES.test(name))
  )
    return { kind: BY_NAME };
  const isInGrant = grants.some((grant) => redact(grant) !== grant);
  const [found] = findSecrets(text, { isData: isHelper && DATA_FILE.test(name), isScript: SCRIPT.test(path) });
  return found ?? (isInGrant ? { kind: 'in a server, hook or permission' } : undefined);
}

/** Whether the file may go all the same. A folder may have been named for another reason, without a look at each file. */
function isOverruled(survey: Survey, { id, path, top = path }: Offer, place: Place, { kind }: Suspicion): boolean {
  const isOneOfMany = top !== path || (place.path !== path && kind === BY_NAME);
  if (!survey.isNamed(id) || isOneOfMany) {
    const fix = isOneOfMany
      ? 'If it is none, copy the file into the kit by hand.'
      : `If it is none, name the item: --only ${id}.`;
    leaveSecret(
      survey,
      id,
      place,
      `it seems to hold a secret (${kind})`,
      `Take the secret out and adopt again. ${fix}`,
    );
    return false;
  }
  const message = `This seems to hold a secret (${kind}), and goes into the kit because you named it.`;
  survey.left.push({ id, finding: finding('adopt-secret', place, message, 'Look at it before you push.') });
  return true;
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
function portableEntry(survey: Survey, offer: Offer, name: string, entry: Entry): Entry | undefined {
  const { id, path } = offer;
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
  const secret = secretIn(offer, at, text, grants);
  if (secret && !isOverruled(survey, offer, { path: at, line: secret.line }, secret)) return undefined;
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
