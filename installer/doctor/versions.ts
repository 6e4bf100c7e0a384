import { CLIENTS } from '../clients/clients.ts';
import { CLIENT_IDS } from '../clients/ids.ts';
import type { Context } from '../context.ts';
import { findProgram, searchPath } from '../disk/programs.ts';
import { type Check, finding } from '../findings/finding.ts';
import { compareVersions } from '../versions.ts';
import type { InstalledClients, Scope } from './scope.ts';

export async function findClients(context: Context, projectRoot: string): Promise<InstalledClients> {
  const { env } = context;
  const clients: InstalledClients = {};
  await Promise.all(
    CLIENT_IDS.map(async (id) => {
      const program = findProgram(env, id, projectRoot);
      if (program === undefined) return;
      const { describeClient } = await import('../clients/driver/describe.ts');
      clients[id] = { program, ...(await describeClient(context, CLIENTS[id], program, searchPath(env, projectRoot))) };
    }),
  );
  return clients;
}

export function* checkVersions({ clients }: Scope): Check {
  for (const id of CLIENT_IDS) {
    const client = clients[id];
    const { title, version: proven } = CLIENTS[id];
    const order = client?.version ? compareVersions(client.version, proven) : 0;
    if (!client || order === 0) continue;
    const message = `${title} ${client.version} is ${order > 0 ? 'newer' : 'older'} than ${proven}, the version that dotrig's checks were tested against.`;
    const fix = 'Run `dotrig doctor --live` to test with the version that you have.';
    yield finding('client-version', { path: client.program }, message, fix);
  }
}
