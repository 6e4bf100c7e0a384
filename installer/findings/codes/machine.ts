import { error, info, warning } from './severity.ts';

export const MACHINE = {
  'not-installed': info("dotrig's kit is not installed. Every other check runs all the same."),
  'node-unreachable': error("dotrig's hooks cannot find Node.js."),
  'options-invalid': error("dotrig's own config.toml or .dotrig.toml is malformed."),
  'policy-switches-off': warning(
    "An administrator's setting turns off your agents, skills, plugins, rules or servers.",
  ),
  'policy-unread': info('A client may take policy from a source that dotrig does not read.'),
  'client-version': info('A client is newer or older than the release that these checks were proven on.'),
};
