import { error, info, warning } from './severity.ts';

export const LIVE = {
  'live-client-failed': error('The client did not reach the stand-in, or hit its time limit.'),
  'live-skipped': warning('An installed client, or its guard, could not be tried, and nothing is proven of it.'),
  'live-not-loaded': error('Something that should load did not arrive.'),
  'live-unexpected': info('Something arrived that dotrig did not predict.'),
  'live-guard-failed': error('The guard is installed, and the write to `.env` went through.'),
};
