import { CLIENTS } from '../clients/clients.ts';
import type { ClientId } from '../clients/ids.ts';
import type { Layer } from '../clients/model.ts';
import type { Setup } from '../clients/setup.ts';
import { contractHome } from '../paths.ts';

/** What could make any answer wrong: files that are broken, and policy that dotrig does not read. */
export function unreadFiles(setup: Setup, id: ClientId): string[] {
  const client = CLIENTS[id];
  const shown = (path: string): string => contractHome(setup.context.home, path);
  const isBroken = ({ ignored, unreadable }: Layer): boolean =>
    ignored !== undefined && (ignored === unreadable || ignored.why === 'bad-value');
  const broken = setup[id].layers().filter(isBroken);
  return [
    ...broken.map(({ path, ignored }) =>
      ignored?.why === 'too-large'
        ? `${shown(path)} is too large for dotrig to read, so this answer leaves it out and may be wrong.`
        : `${client.title} cannot use ${shown(path)}, so this answer may change once it is corrected. \`dotrig doctor\` says what is wrong.`,
    ),
    ...client
      .unreadPolicy(setup)
      .map((path) => `dotrig does not read the policy in ${shown(path)}, which may override this answer.`),
  ];
}
