import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENTS } from '../../installer/clients/clients.ts';
import { CLIENT_IDS } from '../../installer/clients/ids.ts';
import { installPinned } from './npm.js';

/** Returns the scratch folder that holds the pinned clients' programs. */
export function installClients() {
  const bin = installPinned(CLIENT_IDS.map((id) => `${CLIENTS[id].package}@${CLIENTS[id].version}`));
  for (const id of CLIENT_IDS) {
    if (!existsSync(join(bin, id))) throw new Error(`${id} is missing from ${bin}. Delete that folder and run again.`);
  }
  return bin;
}

/** The Claude Agent SDK shares the last part of its version with the Claude Code that it was built from. */
function installSdk() {
  const name = '@anthropic-ai/claude-agent-sdk';
  return join(installPinned([`${name}@${CLIENTS.claude.version.replace(/^\d+\.\d+/, '0.3')}`]), '..', name);
}

export default function setup(project) {
  project.provide('clientBin', installClients());
  project.provide('sdk', installSdk());
}
