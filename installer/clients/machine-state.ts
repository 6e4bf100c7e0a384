import type { KeyPath } from '../formats/config.ts';
import type { ClientId } from './clients.ts';

/** Keys that a client writes about one machine. They never go into a kit, and never come out of one. */
const MACHINE_STATE: Record<ClientId, readonly (readonly [key: string, what: string])[]> = {
  claude: [
    ['feedbackSurveyState', "the client's own state"],
    ['skipDangerousModePermissionPrompt', 'a consent given on one machine'],
    ['enableAllProjectMcpServers', 'trust in project servers'],
    ['enabledMcpjsonServers', 'trust in project servers'],
  ],
  codex: [
    ['projects', 'project trust'],
    ['hooks.state', 'hook trust'],
    ['notice', "the client's own state"],
    ['tui.model_availability_nux', "the client's own state"],
    ['tui.screen_reader_detection_done', "the client's own state"],
  ],
};

/** What kind of machine state the key is, if it is any. */
export function machineStateAt(client: ClientId, key: KeyPath): string | undefined {
  return MACHINE_STATE[client].find(([name]) => name === key.join('.'))?.[1];
}

/** What a client keeps in its folder about one machine. dotrig opens none of it. */
export const MACHINE_FILES: Record<ClientId, readonly string[]> = {
  claude: ['.credentials.json', 'settings.local.json', 'history.jsonl', 'projects', 'plugins'],
  codex: ['auth.json', 'history.jsonl', 'sessions'],
};
