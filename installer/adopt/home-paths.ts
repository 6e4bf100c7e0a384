// Replaces this machine's home path with `~` or `$HOME` in what goes into a kit.

import { ALL_CLIENTS } from '../clients/clients.ts';
import type { Client } from '../clients/model.ts';
import type { Context } from '../context.ts';
import { escapeRegExp } from '../formats/regexp.ts';
import { HOME_PLACEHOLDER, mapStrings, type Setting, shellCommandOf } from '../kit/setting.ts';
import { contractHome } from '../paths.ts';

/** Matches the folder as a whole path or the start of one, with its spaces escaped or not. */
function pathPattern(...folders: string[]): RegExp {
  const escaped = folders.map((folder) => escapeRegExp(folder).replaceAll(' ', '\\\\? '));
  return new RegExp(`(?<![\\w.~}-])(?:${escaped.join('|')})(?![\\w-]|\\.\\w)`, 'g');
}

function homeIn({ home, realHome }: Context): RegExp {
  return pathPattern(realHome, home);
}

export function namesHome(context: Context, text: string): boolean {
  return context.home !== '/' && homeIn(context).test(text);
}

/** The quote that is open at the end of the text, if one is. */
function openQuote(text: string): string | undefined {
  let open: string | undefined;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '\\' && open !== "'") index++;
    else if (character === open) open = undefined;
    else if (open === undefined && (character === '"' || character === "'")) open = character;
  }
  return open;
}

function withVariable(command: string, mention: RegExp, variable: string): string {
  return command.replace(mention, (_match, offset: number) => {
    const quote = openQuote(command.slice(0, offset));
    if (quote === '"') return variable;
    return quote === "'" ? `'"${variable}"'` : `"${variable}"`;
  });
}

/** A client's folder may be moved here but not on other machines, so its `~` and `$HOME` spellings count too. */
function spellingsOf(context: Context, client: Client): string[] {
  const folder = client.folder(context);
  const short = contractHome(context.home, folder);
  const isMoved = short !== folder && short !== `~/.${client.id}`;
  return [folder, ...(isMoved ? ['~', '$HOME', '${HOME}'].map((home) => home + short.slice(1)) : [])];
}

function portableCommand(context: Context, command: string): string {
  const inClients = ALL_CLIENTS.reduce((text, client) => {
    return withVariable(
      text,
      pathPattern(...spellingsOf(context, client)),
      `\${${client.folderVariable}:-$HOME/.${client.id}}`,
    );
  }, command);
  return withVariable(inClients, homeIn(context), '$HOME');
}

export function portableSetting(context: Context, setting: Setting): Setting {
  const command = shellCommandOf(setting);
  const value = mapStrings(setting.value, (text) => {
    if (text === command) return portableCommand(context, text);
    if (setting.kind !== 'rule') return text.replace(homeIn(context), () => HOME_PLACEHOLDER);
    // In a rule, an absolute path starts with two slashes.
    return text.replace(pathPattern(`/${context.realHome}`, `/${context.home}`), '~').replace(homeIn(context), '~');
  });
  return { ...setting, value };
}

function isShellScript(name: string, text: string): boolean {
  return /\.(ba|z)?sh$/.test(name) || /^#!.*\b(ba|da|z)?sh\b/.test(text);
}

/** Undefined where the path cannot be replaced without the risk of changing what the file does. */
export function portableText(context: Context, name: string, text: string): string | undefined {
  if (/\.(md|txt)$|\/agents\/[^/]*\.toml$/i.test(name)) return text.replace(homeIn(context), '~');
  if (!isShellScript(name, text)) return undefined;
  const lines = text.split('\n');
  const isComment = (line: string): boolean => line.trimStart().startsWith('#');
  // Quotes are followed within a line only.
  const isSimple = !text.includes('<<') && lines.every((line) => isComment(line) || openQuote(line) === undefined);
  if (!isSimple || namesHome(context, lines[0]?.startsWith('#!') ? lines[0] : '')) return undefined;
  const home = homeIn(context);
  return lines
    .map((line) => (isComment(line) ? line.replace(home, '~') : withVariable(line, home, '$HOME')))
    .join('\n');
}
