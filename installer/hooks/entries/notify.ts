import { spawnSync } from 'node:child_process';
import { searchPath } from '../../disk/programs.ts';
import { readUserTables } from '../../options/hooks.ts';
import { readHookContext, readPayloadOrNothing } from '../io.ts';
import { notificationFor, notifiersFor } from '../notification.ts';
import { endsShortTurn } from '../turn.ts';

const TIME_LIMIT_MS = 3000;

const context = readHookContext(readPayloadOrNothing());
const notification = notificationFor(context);
const { enabled, min_seconds } = readUserTables(context.configFile).options.notify;

if (notification && enabled && !endsShortTurn(context.payload, min_seconds)) {
  for (const { program, args, env } of notifiersFor(process.platform, context.env, notification)) {
    const { status } = spawnSync(program, args, {
      env: { ...context.env, ...env, PATH: searchPath(context.env) },
      stdio: 'ignore',
      timeout: TIME_LIMIT_MS,
      killSignal: 'SIGKILL',
    });
    if (status === 0) break;
  }
}
