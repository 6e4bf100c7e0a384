import { basename } from 'node:path';
import type { Environment } from '../context.ts';
import { type HookContext, textAt } from './io.ts';
import { oneLine } from './one-line.ts';

interface Notification {
  title: string;
  body: string;
}

interface Notifier {
  program: string;
  args: string[];
  env?: Environment;
}

// Both scripts are fixed. The text reaches them as arguments or variables, never as code.
const APPLESCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
const POWERSHELL = [
  '$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]',
  "$toast = $manager::GetTemplateContent('ToastText02')",
  "$lines = $toast.GetElementsByTagName('text')",
  '$lines.Item(0).InnerText = $env:DOTRIG_TITLE',
  '$lines.Item(1).InnerText = $env:DOTRIG_BODY',
  // Windows shows a toast only for a registered application, and this is PowerShell's own id.
  "$id = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  '$manager::CreateToastNotifier($id).Show([Windows.UI.Notifications.ToastNotification]::new($toast))',
];

export function notificationFor({ payload, cwd }: HookContext): Notification | undefined {
  const event = textAt(payload, 'hook_event_name');
  if (event !== 'Stop' && event !== 'Notification') return undefined;
  const body =
    event === 'Stop'
      ? (textAt(payload, 'last_assistant_message') ?? 'Finished')
      : (textAt(payload, 'message') ?? 'Waiting for you');
  // Only Codex numbers its turns.
  const client = textAt(payload, 'turn_id') ? 'Codex' : 'Claude Code';
  return { title: oneLine(`${client}: ${basename(cwd)}`, 60), body: oneLine(body, 140) };
}

/** notify-send reads backslash escapes in the body, and most desktops then read markup. */
function asPlainBody(text: string): string {
  return text.replaceAll('\\', '\\\\').replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The programs that can show it here, the best first. None where there is no desktop. */
export function notifiersFor(platform: string, env: Environment, { title, body }: Notification): Notifier[] {
  if (platform === 'darwin') {
    const script = APPLESCRIPT.flatMap((line) => ['-e', line]);
    return env.SSH_CONNECTION ? [] : [{ program: 'osascript', args: [...script, '--', title, body] }];
  }
  const notifiers: Notifier[] = [];
  if (env.WSL_DISTRO_NAME || env.WSL_INTEROP) {
    const shared = [env.WSLENV, 'DOTRIG_TITLE', 'DOTRIG_BODY'].filter(Boolean).join(':');
    notifiers.push({
      program: 'powershell.exe',
      args: ['-NoProfile', '-NonInteractive', '-Command', POWERSHELL.join('; ')],
      env: { WSLENV: shared, DOTRIG_TITLE: title, DOTRIG_BODY: body },
    });
  }
  if (env.DISPLAY || env.WAYLAND_DISPLAY || env.DBUS_SESSION_BUS_ADDRESS) {
    notifiers.push({ program: 'notify-send', args: ['--app-name=dotrig', '--', title, asPlainBody(body)] });
  }
  return notifiers;
}
