// Which folders hold a project's own code, and which of those it wants left alone.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isNamedBy, type ProjectConfig } from '../options/project.ts';
import { isInside } from '../paths.ts';
import type { IgnoreTest } from './ignored.ts';

/** Keeps the folders that are the project's own. It may start git, so it takes many at once. */
export type OwnFilter = (folders: readonly string[]) => string[];

/** Whether a folder is in a submodule, another repository, a Python environment or vendored code. */
function foreignTest(root: string): (folder: string) => boolean {
  const known = new Map([[root, false]]);
  const isForeign = (folder: string): boolean => {
    if (!isInside(root, folder)) return true;
    const foreign =
      known.get(folder) ??
      (isVendored(basename(folder)) ||
        isForeign(dirname(folder)) ||
        ['.git', 'pyvenv.cfg'].some((name) => existsSync(join(folder, name))));
    known.set(folder, foreign);
    return foreign;
  };
  return isForeign;
}

export function ownFilter(root: string, ignoredOf: IgnoreTest): OwnFilter {
  const isForeign = foreignTest(root);
  return (folders) => {
    const native = folders.filter((folder) => !isForeign(folder));
    const ignored = ignoredOf(native.filter((folder) => folder !== root));
    return native.filter((folder) => !ignored.has(folder));
  };
}

/** Whether `skip` in `.dotrig.toml` names the path, or a folder above it. */
export function isSkipped(config: ProjectConfig, path: string): boolean {
  return isNamedBy(config, config.skip, path);
}

const VENDORED = /^(?:node_modules|bower_components|_?vendor|vendored|third[_-]?party|3rdparty|site-packages|Pods)$/;

/** Whether a folder of this name holds other people's code, even when it is committed. */
export function isVendored(name: string): boolean {
  return VENDORED.test(name);
}
