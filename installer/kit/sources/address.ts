import { join } from 'node:path';
import type { Context } from '../../context.ts';
import { sha256 } from '../../sha256.ts';

/** A git repository, with the ref, commit and folder to take from it. */
export interface Remote {
  url: string;
  ref?: string;
  commit?: string;
  /** The folder in it. */
  path?: string;
}

const GITHUB_SHORTHAND = /^[A-Za-z0-9][\w-]*\/[\w.-]+$/;
const ON_THE_NETWORK = /^(?:(?:https?|ssh|git):\/\/\w|\w[\w.-]*@\w[\w.-]*:)/;
const RESERVED = ['builtin', 'kit'];

export const COMMIT = /^[0-9a-f]{7,64}$/;

/** A ref that git cannot mistake for an option or a refspec. */
export const REF = /^(?![-+])[^\s:*?~^[\\]+$/;

/** The git URL, with GitHub's `owner/repo` expanded. Undefined for a local path. */
export function urlOf(text: string): string | undefined {
  if (GITHUB_SHORTHAND.test(text)) return `https://github.com/${text}`;
  return /^-|^[^/]+:/.test(text) ? text : undefined;
}

/** Whether a source at `parent` may point to `url`. One from the network must not reach into this machine's repositories. */
export function mayLeadTo(parent: string, url: string): boolean {
  const isLocal = (address: string): boolean => /^(?:\/|file:\/\/)/.test(address);
  return ON_THE_NETWORK.test(url) || (isLocal(url) && isLocal(parent));
}

/** A submodule's address may be relative to that of the repository around it. */
export function besideUrl(parent: string, url: string): string {
  const [, steps = '', rest = ''] = /^((?:\.\.?\/)*)(.*)$/.exec(url) ?? [];
  if (steps === '') return url;
  const base = (steps.match(/\.\./g) ?? []).reduce(
    (above) => above.replace(/\/?[^/:]+$/, ''),
    parent.replace(/\/+$/, ''),
  );
  return base.endsWith(':') ? base + rest : `${base}/${rest}`;
}

export function withoutLogin(url: string): string {
  return url.replace(/^(https?:\/\/)[^/]*@/i, '$1');
}

export function isSameAddress(a: string, b: string): boolean {
  const plain = (address: string): string => withoutLogin(address).replace(/(?:\.git)?\/*$/, '');
  return plain(a) === plain(b);
}

export function isSourceName(name: string): boolean {
  return /^[A-Za-z0-9][\w.-]{0,63}$/.test(name) && !RESERVED.includes(name);
}

/** The last `count` parts of an address. It takes one more if the result is a name that `status` uses for a kit. */
export function nameOfAddress(address: string, count = 1): string {
  const parts = withoutLogin(address)
    .replace(/\/?(?:\.git)?\/*$/, '')
    .split(/[/:]/);
  const name = parts
    .slice(-count)
    .join('-')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[^A-Za-z0-9]+/, '')
    .slice(0, 64);
  return RESERVED.includes(name)
    ? nameOfAddress(address, count + 1).replace(/^(?:builtin|kit)$/, 'source')
    : name || 'source';
}

export function checkoutsFolder({ dataDir }: Context): string {
  return join(dataDir, 'sources');
}

/** Each commit has its own folder, which dotrig never changes. So an update only moves links, and can be undone. */
export function checkoutOf(context: Context, { url, path = '' }: Remote, commit: string): string {
  const hash = sha256(`${withoutLogin(url)}\n${path}`).slice(0, 6);
  return join(checkoutsFolder(context), `${nameOfAddress(url)}-${hash}-${commit.slice(0, 12)}`);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
