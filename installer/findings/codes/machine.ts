import { error, info, warning } from './severity.ts';

export const MACHINE = {
  'not-installed': info("dotrig's kit is not installed. All other checks still run."),
  'node-unreachable': error("dotrig's hooks cannot find Node.js."),
  'options-invalid': error("dotrig's own config.toml or .dotrig.toml is malformed."),
  'policy-switches-off': warning(
    "An administrator's setting turns off your agents, skills, plugins, rules or servers.",
  ),
  'policy-unread': info('A client may take policy from a source that dotrig does not read.'),
  'client-version': info('A client is newer or older than the version that these checks were tested against.'),
};
