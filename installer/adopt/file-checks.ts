// Checks a file for secrets, outside links and this machine's home path before it goes into a kit.
import { basename, join } from 'node:path';
import type { Entry } from '../engine/entry.ts';
import type { Tree } from '../engine/tree.ts';
import { type Place, Refusal } from '../errors.ts';
import { finding } from '../findings/finding.ts';
import { findSecrets, redact } from '../formats/secrets.ts';
import { grantsOfFile } from '../kit/grants.ts';
import { SCRIPT } from '../kit/layout.ts';
import { covers } from '../parts.ts';
import { leaveBehind, leaveSecret, type Scan } from './candidates.ts';
import { contentOf, leadsOut, withoutHome } from './content.ts';
import type { LocalFile } from './machine.ts';

const BY_NAME = 'by its name';
const SECRET_NAMES = [
  /^\.env(\.(?!example|sample|template).+)?$/,
  /^id_(rsa|ecdsa|ed25519)$|\.(pem|p12|pfx|key)$/,
  /^\.(netrc|pgpass|git-credentials)$/,
  /^\.?(credentials|auth|token)\.json$/,
  /^(secrets?|credentials|token|api[-_]?key)(\.(txt|env|ya?ml|toml|json))?$/,
];

/** Applied only to support files, which may be anything. */
const SECRET_PLACES =
  /(?:^|\/)(?:secrets?|credentials?|keys|tokens)\/|(?:^|[/._-])(?:auth|secrets?|credentials?)(?:[._-][^/]*)?\.(?:json|ya?ml|toml|txt)$/i;
const DATA_FILE = /\.(?:json|ya?ml|toml|ini|env|conf)$/;

interface Suspicion {
  kind: string;
  line?: number;
}

/**
 * Prose is checked leniently. Data files, and the servers and hooks that a file declares, are checked as settings are.
 */
function secretIn(
  { id, name }: LocalFile,
  path: string,
  text: string,
  grants: readonly string[],
): Suspicion | undefined {
  const isSupportFile = covers('files', id) && !name.startsWith('skills/');
  if (
    SECRET_NAMES.some((pattern) => pattern.test(basename(path).toLowerCase())) ||
    (isSupportFile && SECRET_PLACES.test(name))
  )
    return { kind: BY_NAME };
  const isInGrant = grants.some((grant) => redact(grant) !== grant);
  const [found] = findSecrets(text, { isData: isSupportFile && DATA_FILE.test(name), isScript: SCRIPT.test(path) });
  return found ?? (isInGrant ? { kind: 'in a server, hook or permission' } : undefined);
}

/**
 * Whether `--only` overrides the suspicion. Naming a folder does not, as the user may not have read each file in it.
 */
function isOverruled(scan: Scan, { id, path, top = path }: LocalFile, place: Place, { kind }: Suspicion): boolean {
  const isOneOfMany = top !== path || (place.path !== path && kind === BY_NAME);
  if (!scan.isNamed(id) || isOneOfMany) {
    const fix = isOneOfMany
      ? 'If it is not a secret, copy the file into the kit by hand.'
      : `If it is not a secret, adopt with --only ${id}.`;
    leaveSecret(scan, id, place, `it seems to hold a secret (${kind})`, `Take the secret out and adopt again. ${fix}`);
    return false;
  }
  const message = `This seems to hold a secret (${kind}), and goes into the kit because you named it.`;
  scan.left.push({ id, finding: finding('adopt-secret', place, message, 'Look at it before you push.') });
  return true;
}

/** One entry as it may go into the kit, or undefined once the reason against it is noted. */
function portableEntry(scan: Scan, local: LocalFile, name: string, entry: Entry): Entry | undefined {
  const { id, path } = local;
  const at = join(path, name);
  const refuse = (why: string, fix: string): undefined => leaveBehind(scan, id, at, why, fix);
  if (basename(at) === '.git')
    return refuse('it is a git repository of its own', 'Add it as a source with `dotrig add URL`, then adopt again.');
  if (entry.kind === 'special') return refuse('it is not a regular file', 'Move it away, then adopt again.');
  if (leadsOut(path, name, entry)) {
    return refuse('this link leads out of its folder', 'Replace the link with the file itself, then adopt again.');
  }
  if (entry.kind !== 'file') return entry;
  const text = entry.content.toString();
  const secret = secretIn(local, at, text, grantsOfFile(at, text, true));
  if (secret && !isOverruled(scan, local, { path: at, line: secret.line }, secret)) return undefined;
  return (
    withoutHome(scan.context, at, entry) ??
    refuse("it holds this machine's home path", 'Change it to use $HOME, then adopt again.')
  );
}

export function portableContent(scan: Scan, local: LocalFile): Tree | undefined {
  const content = new Map<string, Entry>();
  try {
    for (const [name, entry] of contentOf(scan, local)) {
      const portable = portableEntry(scan, local, name, entry);
      if (!portable) return undefined;
      content.set(name, portable);
    }
    return content;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return leaveBehind(scan, local.id, error.place?.path ?? local.path, error.message, error.next);
  }
}
