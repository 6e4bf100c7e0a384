// Every finding code. Programs and `.dotrig.toml` refer to them, so none is ever renamed.

import { BOOTSTRAP } from './codes/bootstrap.ts';
import { CODEX } from './codes/codex.ts';
import { FILES } from './codes/files.ts';
import { HOOKS } from './codes/hooks.ts';
import { INSTALL } from './codes/install.ts';
import { KEYBINDINGS } from './codes/keybindings.ts';
import { LIVE } from './codes/live.ts';
import { MACHINE } from './codes/machine.ts';
import { MEMORY } from './codes/memory.ts';
import { PROMPTS } from './codes/prompts.ts';
import { SERVERS } from './codes/servers.ts';
import { SETTINGS } from './codes/settings.ts';

export { SEVERITIES, type Severity } from './codes/severity.ts';

/** By heading, for docs/doctor.md. */
export const CODE_SECTIONS = {
  'Files and keys': FILES,
  "Claude Code's settings": SETTINGS,
  "Claude Code's keybindings": KEYBINDINGS,
  'Hooks and the status line': HOOKS,
  'MCP servers and plugins': SERVERS,
  'Agents, commands, skills and styles': PROMPTS,
  Codex: CODEX,
  'This machine': MACHINE,
  'Under --live': LIVE,
  'Instruction files': MEMORY,
  "dotrig's install and kits": INSTALL,
  Bootstrap: BOOTSTRAP,
};

const CLIENT_CODES = { ...FILES, ...SETTINGS, ...KEYBINDINGS, ...HOOKS, ...SERVERS, ...PROMPTS, ...CODEX, ...MEMORY };
export const CODES = { ...CLIENT_CODES, ...MACHINE, ...LIVE, ...INSTALL, ...BOOTSTRAP };

export type Code = keyof typeof CODES;
