// Settings that travel with dotfiles may run the built-in kit's scripts on a machine that does not have those.

import { basename, dirname, join } from 'node:path';
import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { statOf } from '../disk/real.ts';
import { PRIMARY_CLIENT } from './layout.ts';

export const INSTALL_BUILTIN_SCRIPTS =
  "`dotrig install --builtin` installs the built-in kit's scripts, and `dotrig enable hooks statusline` those that you switched off. Or remove the entry that runs the script.";

/** Whether the built-in kit installs a script at this path. */
export function isBuiltinScript(context: Context, path: string): boolean {
  return (
    ALL_CLIENTS.some((client) => dirname(path) === join(client.folder(context), 'hooks')) &&
    !!statOf(join(context.packageDir, PRIMARY_CLIENT, 'hooks', basename(path)))
  );
}
