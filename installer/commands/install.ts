import { resolve } from 'node:path';
import type { ClientId } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { openDraft } from '../engine/draft.ts';
import { EXIT } from '../errors.ts';
import { contractHome } from '../paths.ts';
import { ordersFor } from '../targets/orders.ts';
import { planHome } from '../targets/plan-home.ts';
import { carryOut, type WriteOptions } from './carry-out.ts';

interface InstallOptions extends WriteOptions {
  client?: ClientId[];
  from?: string;
}

export async function run(context: Context, options: InstallOptions): Promise<number> {
  await carryOut(context, options, () => {
    const draft = openDraft(context.umask);
    const kit = options.from ? { path: contractHome(context.home, resolve(context.cwd, options.from)) } : undefined;
    const { findings } = planHome(context, draft, ordersFor(context, draft, { clients: options.client, kit }));
    return { command: 'install', changes: draft.changes(), findings };
  });
  return EXIT.ok;
}
