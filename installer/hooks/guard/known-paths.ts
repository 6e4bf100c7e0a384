import { basename, dirname } from 'node:path';
import { followLinks, namesIn, statOf } from '../../disk/real.ts';
import { folded, isInsideAnySpelling, isSamePath } from '../../disk/spelling.ts';
import { childPath, contractHome, isInside } from '../../paths.ts';
import { shown } from '../shell/marks.ts';

export interface KnownFolders {
  /** Home as it is spelled, and its real path. */
  homes: string[];
  projects: string[];
  homeSecrets: () => string[];
  tmpdir: string | undefined;
}

// Names are compared without regard to case, as a Mac's disk compares them. The expressions that every call meets are
// given lower case instead of the `i` flag, which is slow to compile.

const ENV_FILE = /^\.env([._-].*)?$|\.env$|^\.dev\.vars(\..+)?$/;
const TEMPLATE = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|stub|j2)([._-]|$)/i;
const EXAMPLE_DOMAIN = /example\.(com|org|net)\b/i;
const ABOUT_SECRETS = /\.(pub|md|d\.ts)$/i;
const PRIVATE_KEY =
  /^id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?(\.(bak|old))?$|^ssh_host_\w+_key$|\.(key|p8|p12|pfx|ppk|jks|keystore)$/;
const PUBLIC_PART = /(^|[._-])(pub|public|pubkey|publickey)([._-]|$)/i;
const CERTIFICATE = /cert|chain|bundle|dhparam|(^|[._-])(ca|rootca|roots?|crt|csr|crl)([._-]|$)/i;
const CREDENTIALS_FILE =
  /^((.*[._-])?credentials|service[_-]?account([_-]?key)?|client_secret.*)\.json$|^\.(netrc|git-credentials|pgpass)$/;
const IN_ANY_HOME = /\/\.(ssh|gnupg)(\/|$)|\/\.aws\/credentials$|\/\.kube\/config$/;

const SECRETS_IN_HOME = [
  '.ssh',
  '.gnupg',
  '.aws',
  '.azure',
  '.oci',
  '.config/gcloud',
  '.config/doctl',
  '.config/gh/hosts.yml',
  '.kube/config',
  '.docker/config.json',
  '.terraform.d/credentials.tfrc.json',
  '.cargo/credentials.toml',
  '.gem/credentials',
  '.npmrc',
  '.pypirc',
  '.s3cfg',
  '.boto',
  '.vault-token',
  '.codex/auth.json',
];

const TOP_FOLDERS =
  /^\/(private\/)?(bin|boot|dev|etc|home|lib\w*|media|mnt|nix|opt|private|proc|root|run|sbin|snap|srv|sys|tmp|usr|var|Applications|Library|System|Users|Volumes)?$/i;
/** The top folders that people take over for their own files. */
const SITE_FOLDERS = /^\/(media|mnt|nix|opt|srv|tmp)$/;
const TEMPORARY = /^(\/private)?\/(tmp|var\/(tmp|folders))\//;
const SYSTEM_FOLDERS = [
  TOP_FOLDERS,
  /^\/(private\/)?(bin|boot|etc|home|lib\w*|sbin|usr|var|Library|System|Users|Volumes)\/[^/]+$/i,
  /^\/(usr\/(lib|lib64|bin|sbin)|var\/lib|System\/[^/]+)\/[^/]+$/i,
  /^\/(usr\/local\/(bin|etc|lib|sbin|share)|opt\/homebrew|nix\/store|mnt\/[a-z])$/i,
];
const FOLDERS_IN_HOME = 'Documents Desktop Downloads Pictures Library .config .local .local/share'.split(' ');

/** What git's messages and manual tell people to remove by hand. */
const GIT_LEFTOVER = /\.lock$|\/\.git\/(gc\.log|rebase-(merge|apply)|modules\/[^*]+)$/;

const DISK = /^\/dev\/((sd|hd|vd|xvd)[^/]+|(nvme|mmcblk|md|r?disk|dm-|ada|da)[^a-z][^/]*|(disk|mapper)\/.+)$/;

function isInsideAnyCase(folder: string, path: string): boolean {
  return isInside(folded(folder), folded(path));
}

/** A path for a message. */
export function named(path: string, { homes }: KnownFolders): string {
  return shown(homes.reduce((shortened, home) => contractHome(home, shortened), path));
}

export function isTemplate(path: string): boolean {
  // A key is often named after its host.
  return TEMPLATE.test(basename(path).replace(EXAMPLE_DOMAIN, ''));
}

export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(basename(path).toLowerCase());
}

function hasSecretName(path: string): boolean {
  const name = basename(path).toLowerCase();
  const isKey = (): boolean =>
    (name.endsWith('.pem') ? /key|priv/.test(name) || !CERTIFICATE.test(name) : PRIVATE_KEY.test(name)) &&
    !PUBLIC_PART.test(name);
  // The exceptions come last, as each expression costs time to compile and few names get that far.
  return (
    (ENV_FILE.test(name) || CREDENTIALS_FILE.test(name) || isKey()) && !isTemplate(name) && !ABOUT_SECRETS.test(name)
  );
}

/** By their real paths, since a dotfiles manager makes links of them. */
export function secretsIn(realHome: string): string[] {
  const present = new Set(namesIn(realHome));
  return SECRETS_IN_HOME.map((name) =>
    present.has(name.split('/', 1)[0] ?? '') ? followLinks(name, realHome) : childPath(realHome, name),
  );
}

export function isSecret(path: string, { homeSecrets }: KnownFolders): boolean {
  if (hasSecretName(path) || IN_ANY_HOME.test(path.toLowerCase())) return true;
  const inCache = (secret: string): boolean => /\/(cache|logs)(\/|$)/.test(path.slice(secret.length));
  return homeSecrets().some((secret) => isInsideAnyCase(secret, path) && !inCache(secret));
}

/** `~/.kube` is not a secret itself, but deleting it deletes `~/.kube/config`. */
export function holdsSecret(folder: string, { homeSecrets }: KnownFolders): boolean {
  return homeSecrets().some((secret) => isSamePath(dirname(secret), folder) && statOf(secret));
}

export function isInGitFolder(path: string): boolean {
  return `${path}/`.toLowerCase().includes('/.git/');
}

/** The files that git's manual tells people to write by hand, and that run nothing. */
export function isGitInfo(path: string): boolean {
  return /\/\.git\/info\/(exclude|sparse-checkout)$/i.test(path);
}

/** In a temporary folder, and no part of a home or a project that happens to lie there. */
export function isTemporary(path: string, { homes, projects, tmpdir }: KnownFolders): boolean {
  const inTemporaryFolder = TEMPORARY.test(path) || (!!tmpdir && isInside(tmpdir, path));
  return inTemporaryFolder && ![...homes, ...projects].some((folder) => isInsideAnySpelling(folder, path));
}

/** A leftover such as a stale lock, or the history of a clone that is vendored into the project. */
export function isDisposableGitData(path: string, { projects }: KnownFolders): boolean {
  if (GIT_LEFTOVER.test(path)) return true;
  const owner = dirname(path);
  if (basename(path) !== '.git' || projects.some((project) => isInsideAnySpelling(owner, project))) return false;
  return projects.some((project) => isInside(project, owner));
}

export function isDisk(path: string): boolean {
  return DISK.test(path);
}

/** The system stops working when such a folder changes its name, its owner or its modes. */
export function isOperatingSystem(folder: string, { homes }: KnownFolders): boolean {
  return TOP_FOLDERS.test(folder) && !SITE_FOLDERS.test(folder) && !homes.includes(folder);
}

/** Undefined unless the folder is one that must never be deleted. */
export function describeCriticalFolder(folder: string, { homes, projects }: KnownFolders): string | undefined {
  const isSame = (other: string): boolean => folded(other) === folded(folder);
  if (folder === '/') return 'the whole file system';
  if (homes.some(isSame)) return 'the home folder';
  if (projects.some(isSame)) return 'the project';
  const inProject = projects.some((project) => isInsideAnyCase(project, folder) && !TOP_FOLDERS.test(project));
  if (!inProject && SYSTEM_FOLDERS.some((pattern) => pattern.test(folder))) return 'a system folder';
  if (homes.some((home) => isInsideAnyCase(folder, home))) return 'a parent of the home folder';
  if (projects.some((project) => isInsideAnyCase(folder, project))) return 'a parent of the project';
  const isPersonal = homes.some((home) => FOLDERS_IN_HOME.some((name) => isSame(`${home}/${name}`)));
  return isPersonal ? "one of the user's main folders" : undefined;
}
