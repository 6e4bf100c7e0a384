import { ConfigError, type Table } from '../../formats/config.ts';
import { json } from '../../formats/json.ts';
import { quietly } from '../diagnosis.ts';
import { parsed } from '../document.ts';
import { judgeLayer } from './layers.ts';

/** What Claude Code takes from the text of a user's or a project's settings file: all of it, or nothing. */
export function settingsInForce(text: string): Table {
  const document = parsed(json, 'settings.json', text);
  if (document instanceof ConfigError) return {};
  return quietly(judgeLayer('user', document)).applies ? document.data : {};
}
