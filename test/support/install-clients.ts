import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENTS } from '../../installer/clients/clients.ts';
import { CLIENT_IDS } from '../../installer/clients/ids.ts';
import { installPinned } from './npm.js';

export default function installClients(project) {
  const bin = installPinned(CLIENT_IDS.map((id) => `${CLIENTS[id].package}@${CLIENTS[id].version}`));
  for (const id of CLIENT_IDS) {
    if (!existsSync(join(bin, id))) throw new Error(`${id} is missing from ${bin}. Delete that folder and run again.`);
  }
  project.provide('clientBin', bin);
}
