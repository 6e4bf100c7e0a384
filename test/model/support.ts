import { loadSetup } from '../../installer/clients/setup.ts';
import { startAt } from '../../installer/clients/start.ts';
import { inProcess } from '../support/in-process.ts';

/** The model of a sandbox, whose `managed/` stands for Claude Code's managed folder, and whose root for `/`. */
export function setupOf(box, cwd = 'repo') {
  return loadSetup(
    startAt(inProcess(box).context, box.path(cwd), { managedDir: box.path('managed'), systemRoot: box.root }),
  );
}

/** Each name that a client answers to, with the texts that it leads to. Codex lists several skills of one name. */
export function namesOf(config) {
  const loaded = config.definitions().filter(({ ignored }) => !ignored);
  const keyOf = ({ kind }, name) => (kind === 'command' || kind === 'skill' ? `/${name}` : `${kind} ${name}`);
  const own = loaded.map((one) => [keyOf(one, one.name), one.text]);
  const aliases = loaded.filter(({ alias }) => alias).map((one) => [keyOf(one, one.alias), one.text]);
  const names = {};
  for (const [key, text] of own) (names[key] ??= []).push(text);
  for (const [key, text] of aliases) names[key] ??= [text];
  return names;
}
