import { error, info, warning } from './severity.ts';

export const LIVE = {
  'live-client-failed': error('The client failed before the test was over, or hit the time limit.'),
  'live-skipped': warning('An installed client, or its guard, could not be tested.'),
  'live-not-loaded': error('The client did not load a file that dotrig expected it to load.'),
  'live-unexpected': info('The client loaded something that dotrig did not expect.'),
  'live-guard-failed': error(
    'The guard is installed, but the write to `.env` went through, or a hook blocked every write.',
  ),
};
