import { dirname, join } from 'node:path';
import { CLAUDE_SETTINGS_FILE, CLAUDE_STATE, CODEX_CONFIG_FILE, CODEX_HOOKS } from '../clients/files.ts';
import { isTooLarge, tooLarge } from '../engine/key-file.ts';
import { isTable, sameValue, type Value } from '../formats/config.ts';
import { findSecrets, looksSecret } from '../formats/secrets.ts';
import { itemOfSetting, readSettings } from '../kit/config-files.ts';
import { placeOf, scriptsOf } from '../kit/kit-settings.ts';
import { SERVERS_FILE } from '../kit/layout.ts';
import { isOwn } from '../kit/origin.ts';
import { scriptsNamedBy } from '../kit/referenced-files.ts';
import { forClaude } from '../kit/servers.ts';
import { identityOf, isServer, type Setting, shellCommandOf } from '../kit/setting.ts';
import type { ClientFolder } from '../targets/client-folder.ts';
import { isAsGiven } from '../targets/find-setting.ts';
import { asWritten } from '../targets/reconcile.ts';
import type { ManagedSetting } from '../targets/record.ts';
import { offerIfUsers } from './files.ts';
import { namesHome, portableSetting } from './portable.ts';
import { boundToKit, leaveBehind, leaveSecret, type Survey } from './survey.ts';

/** The tables of a server whose entries can stay behind one by one. */
const DETACHABLE = ['env', 'headers', 'http_headers'];
const SET_IT_THERE = 'It keeps working here. Set it on each machine, or have it read a variable.';

function holdsSecret(name: string | undefined, value: Value): boolean {
  if (typeof value === 'string') return looksSecret(name, value) || findSecrets(value).length > 0;
  if (isTable(value)) return Object.entries(value).some(([key, item]) => holdsSecret(key, item));
  // In a list of arguments, a flag names the value after it.
  const flagBefore = (list: Value[], index: number): string | undefined => {
    const before = list[index - 1];
    return typeof before === 'string' && before.startsWith('-') ? before.replace(/^-+/, '') : undefined;
  };
  return Array.isArray(value) && value.some((item, index) => holdsSecret(flagBefore(value, index), item));
}

/** A server without those of its variables and headers that look like secrets, and their names. */
function withoutSecrets(setting: Setting): { setting: Setting; names: string[] } {
  if (!isServer(setting) || !isTable(setting.value)) return { setting, names: [] };
  const value = { ...setting.value };
  const names: string[] = [];
  for (const key of DETACHABLE) {
    const table = value[key];
    if (!isTable(table)) continue;
    const secret = Object.entries(table).flatMap(([name, item]) => (holdsSecret(name, item) ? name : []));
    names.push(...secret);
    value[key] = Object.fromEntries(Object.entries(table).filter(([name]) => !secret.includes(name)));
  }
  return { setting: { ...setting, value }, names };
}

/** The item of the script that the setting runs, or why the setting cannot go without it. */
function scriptOf(
  survey: Survey,
  owner: ClientFolder,
  setting: Setting,
  item: string,
): { id?: string; lacks?: string } {
  const names = scriptsNamedBy(shellCommandOf(setting) ?? '', owner.client.id);
  const name = names.find((one) => survey.draft.stat(survey.draft.resolve(join(owner.path, one))).kind === 'file');
  if (name === undefined) return {};
  const path = join(owner.path, name);
  if (!name.startsWith('hooks/')) offerIfUsers(survey, { id: item, owner, path, name });
  const candidate = survey.fileAt.get(path);
  const inKit = scriptsOf(survey.known.items, { ...setting, client: owner.client.id }).find(isOwn);
  const id = candidate?.id ?? inKit?.id;
  return id === undefined ? { lacks: name } : { id: item === 'hooks' ? id : item };
}

function isSame(a: Setting, b: Setting): boolean {
  return identityOf(a) === identityOf(b) && isAsGiven({ path: [], value: a.value }, b);
}

/** One of the machine's config files. */
interface MachineConfig {
  owner: ClientFolder;
  file: string;
  path: string;
  /** What dotrig holds in it, by identity as written. */
  managed: ReadonlyMap<string, ManagedSetting>;
}

function machineConfig(owner: ClientFolder, file: string, path: string): MachineConfig {
  const settings = owner.previous.configs[file]?.settings ?? [];
  return { owner, file, path, managed: new Map(settings.map((one) => [identityOf(asWritten(one)), one])) };
}

function offerSetting(survey: Survey, config: MachineConfig, local: Setting): void {
  const { owner, file, path } = config;
  const { context, halfOf } = survey;
  const client = owner.client.id;
  const item = itemOfSetting(file, local);
  const name = local.key.join('.');
  const leave = (why: string, fix: string): void => leaveBehind(survey, item, path, why, fix);
  const { setting: cleaned, names: secrets } = withoutSecrets(local);
  const portable = portableSetting(context, cleaned);

  const written = config.managed.get(identityOf(local));
  const managed = written && isSame(asWritten(written), local) ? written : undefined;
  // It may be that of a source whose files are away.
  if (managed && survey.known.missing.length > 0) return;
  const forms = [cleaned, portable, file === CLAUDE_STATE ? forClaude(cleaned) : [], managed ?? []].flat();
  const versions = survey.knownSettings.get(placeOf({ ...portable, client, file })) ?? [];
  if (versions.some((version) => (managed || isOwn(version)) && forms.some((form) => isSame(form, version)))) return;
  if (versions.some(isOwn)) {
    return leave(`its ${name} differs from the kit's`, 'To have it everywhere, change it in the kit.');
  }
  if (holdsSecret(local.key.at(-1), cleaned.value))
    return leaveSecret(survey, item, { path }, `${name} looks like a secret, or holds one`, SET_IT_THERE);
  if (secrets.length > 0)
    leaveSecret(survey, item, { path }, `${secrets.join(', ')} of ${name}, which looks like a secret`, SET_IT_THERE);
  if (namesHome(context, name))
    return leave(`${local.key[0]} has a key that is a path of this machine`, 'Set it on each machine.');
  if (file === CODEX_CONFIG_FILE && local.kind === 'hook')
    return leave(`${name} is in TOML`, `Move it to ${CODEX_HOOKS}, then adopt again.`);
  if (file === CLAUDE_SETTINGS_FILE && isServer(local))
    return leave(`${name} has no effect in this file`, 'See `dotrig doctor`.');
  const script = scriptOf(survey, owner, portable, item);
  if (script.lacks) return leave(`${name} runs ${script.lacks}, which is not in your kit`, 'It keeps working here.');

  const destination = boundToKit(survey, join(halfOf(client), file === CLAUDE_STATE ? SERVERS_FILE : file));
  const isPartial = !sameValue(cleaned.value, local.value);
  survey.settings.push({ id: script.id ?? item, client, file, destination, local, portable, isPartial });
}

export function surveySettings(survey: Survey, owner: ClientFolder): void {
  const { context, draft } = survey;
  for (const file of owner.client.configFiles(draft.list(owner.path)).taken) {
    const path = join(owner.path, file);
    const { settings, machineState } = readSettings(draft, owner.client.id, owner.path, file);
    if (machineState.length > 0)
      leaveBehind(survey, undefined, path, machineState.join(', '), 'It keeps working here.');
    const meant = settings.filter(({ kind }) => file !== CODEX_HOOKS || kind === 'hook');
    const config = machineConfig(owner, file, path);
    for (const setting of meant) offerSetting(survey, config, setting);
  }
  const stateFile = owner.client.stateFile?.(context);
  if (stateFile === undefined) return;
  if (isTooLarge(stateFile)) {
    survey.left.push({ id: 'mcp', finding: tooLarge(stateFile, 'its MCP servers stay on this machine') });
    return;
  }
  const { settings } = readSettings(draft, owner.client.id, dirname(stateFile), CLAUDE_STATE);
  const config = machineConfig(owner, CLAUDE_STATE, stateFile);
  for (const server of settings) offerSetting(survey, config, server);
}
