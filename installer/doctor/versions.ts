import { CLIENT_IDS, CLIENTS, findProgram } from '../clients/clients.ts';
import type { Context } from '../context.ts';
import { isInside } from '../paths.ts';
import { type Check, finding } from './diagnosis.ts';
import { realPath } from './files.ts';
import type { InstalledClients, Scope } from './scope.ts';

export function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) => version.split('.').map(Number));
  return left.map((part, index) => part - (right[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}

/** `npm run` puts a project's own programs on PATH, and doctor runs nothing that a project supplies. */
export async function findClients(context: Context, projectRoot: string): Promise<InstalledClients> {
  const project = realPath(projectRoot);
  const isProjects = (folder: string): boolean =>
    !isInside(project, context.realHome) && isInside(project, realPath(folder));
  const folders = (context.env.PATH ?? '').split(':').filter((folder) => !isProjects(folder));
  const PATH = folders.filter((folder) => folder.startsWith('/')).join(':');
  const clients: InstalledClients = {};
  await Promise.all(
    CLIENT_IDS.map(async (id) => {
      const program = findProgram({ PATH }, id);
      if (program === undefined) return;
      const { describeClient } = await import('../clients/driver/describe.ts');
      clients[id] = { program, ...(await describeClient(id, program, PATH)) };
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
    const message = `${title} ${client.version} is ${order > 0 ? 'newer' : 'older'} than ${proven}, on which these checks were proven.`;
    yield finding(
      'client-version',
      { path: client.program },
      message,
      '`dotrig doctor --live` asks the client itself.',
    );
  }
}
