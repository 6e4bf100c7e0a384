// Each pattern starts at a word boundary and repeats only single characters, which keeps every scan linear.

import { once } from '../../once.ts';
import type { Span } from '../edit/splice.ts';
import { skip } from '../edit/text.ts';
import { flagValues } from './flags.ts';
import { isHex, isIdentifierName, isLiteral, isNamedSecret, isPath, isRandom, isSecretName } from './words.ts';

export interface Secret extends Span {
  kind: string;
}

const TOKENS: Record<string, RegExp> = {
  'Anthropic API key': /sk-ant-[\w-]{16,}/,
  'API key': /sk-[\w-]{20,}|(?:gsk_|xai-|pplx-|r8_|tvly-|ctx7sk-|lin_api_|sbp_|ntn_|figd_|dop_v1_)[\w-]{20,}/,
  'GitHub token': /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/,
  'GitLab token': /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/,
  'Slack token': /x(?:ox[abeprs]|app)-[\w-]{10,}/,
  'AWS access key': /A[KS]IA[A-Z\d]{16}\b/,
  'Google credential': /AIza[\w-]{35}|(?:ya29\.|GOCSPX-)[\w-]{20,}/,
  'Stripe key': /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/,
  'registry token': /(?:npm|hf)_[A-Za-z\d]{30,}|(?:pypi-Ag|dckr_pat_)[\w-]{20,}/,
  'SendGrid key': /SG\.[\w-]{22}\.[\w-]{40,}/,
  'JSON web token': /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/,
};

export const AUTHORIZATION = 'authorization header';

/** The secret is the first group, and ends the match. */
const shapes = once((): [kind: string, pattern: RegExp][] => [
  ...Object.entries(TOKENS).map(([kind, { source }]): [string, RegExp] => [
    kind,
    new RegExp(`(?<![\\w-])(${source})`, 'g'),
  ]),
  [AUTHORIZATION, /\b(?:bearer|authorization["': =]{1,6}(?:basic|token)) ([\w.~+/=-]{8,})/gi],
  ['password in a URL', /:\/\/[^\s/:@"']*:([^\s/"']+)(?=@)/g],
  ['token in a URL', /:\/\/([\w-]{20,})(?=[@:][\w.@-])/g],
  // To a container, `-u` names a user and a group.
  [
    'password',
    /(?<![\w-])(?:-u|--user)[ =]["']?[\w.@-]+:(?!\d+\b|[a-z_-]{1,32}(?![^\s"')])(?<=\b(?:docker|podman|nerdctl)\b[^\n|;&]{0,200}))([^\s"']+)/g,
  ],
  ['PIN', /(?<![\w-])(?:\w{0,40}_)?(?:PIN|PASSCODE|OTP)(?:_?CODE)?=\\?["']?(\d{4,})\b/g],
  ['PIN', /(?<![\w-])--(?:pin|passcode|otp)[ =]["']?(\d{4,})\b/g],
  ['webhook URL', /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g],
]);

/** `sk-learn-compatible-estimator` and `Bearer authentication` are words. */
function isWords(value: string): boolean {
  return !/\d|[a-z][A-Z]|[A-Z]{12}/.test(value) && !/[a-z]{20}/.test(value);
}

function spanOfEnding(match: RegExpExecArray, value: string): Span {
  const end = match.index + match[0].length;
  return { start: end - value.length, end };
}

function* privateKeys(text: string): Generator<Secret> {
  // Up to the closing fence, over line breaks both real and escaped.
  const pattern = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:Proc-Type:[^"]{0,100})?[\w\s+/=\\]*)/g;
  for (const match of text.matchAll(pattern)) {
    const body = match[1] ?? '';
    if (/^(?:\s|\\[nr]){0,80}(?:[A-Za-z\d+/]{16}|Proc-Type)/.test(body))
      yield { kind: 'private key', ...spanOfEnding(match, body) };
  }
}

function isPassword(value: string): boolean {
  return isLiteral(value) && !/^pass(?:word)?$/i.test(value);
}

/** Secrets that can be recognised by their format alone. */
export function* shapedSecrets(text: string): Generator<Secret> {
  yield* privateKeys(text);
  for (const [kind, pattern] of shapes()) {
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? '';
      const isSecret = kind.startsWith('password') ? isPassword(value) : isLiteral(value) && !isWords(value);
      if (isSecret) yield { kind, ...spanOfEnding(match, value) };
    }
  }
  for (const span of flagValues(text)) {
    if (isPassword(text.slice(span.start, span.end))) yield { kind: 'password', ...span };
  }
}

const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,100})(?:\\?["'])?[ \t]*([:=])(?![=>])[ \t]*/g;
/** `--token VALUE`, or the same as two items of an array. */
const FLAG = /(?<![\w-])(--[\w-]{1,100})(?:["'],[\s+-]*(?=["'])|[ \t]+)(?!["']?-)/g;
const BARE_VALUE = /(?:(?:bearer|basic|token) )?[^\s"'`,;&\\]*/iy;

function quotedValue(text: string, start: number, quote: string): Span {
  let end = start;
  while (end < text.length && !text.startsWith(quote, end) && (text[end] !== '\n' || quote.length === 3)) {
    end += text[end] === '\\' && quote === '"' ? 2 : 1;
  }
  return { start, end: Math.min(end, text.length) };
}

function valueSpan(text: string, at: number): Span {
  const quote = ['"""', "'''", '"', "'", '\\"'].find((candidate) => text.startsWith(candidate, at));
  if (quote) return quotedValue(text, at + quote.length, quote);
  return { start: at, end: text[at] === '[' || text[at] === '{' ? at : skip(BARE_VALUE, text, at) };
}

/** Values that stand after the name of a secret. */
export function* namedSecrets(text: string): Generator<Secret> {
  for (const pattern of [ASSIGNMENT, FLAG]) {
    let read = 0;
    for (const match of text.matchAll(pattern)) {
      const [whole, name = '', sign] = match;
      const isQueryKey = name === 'key' && /[?&]/.test(text.charAt(match.index - 1));
      if (match.index < read || !(isQueryKey || isSecretName(name))) continue;
      const at = match.index + whole.length;
      const span = valueSpan(text, at);
      const value = text.slice(span.start, span.end);
      read = span.end;
      // "Token: the next word" is prose.
      if (sign === ':' && span.start === at && isWords(value)) continue;
      if (isNamedSecret(isQueryKey ? 'api key' : name, value)) yield { kind: 'password or token', ...span };
    }
  }
}

const NAME_BEFORE = /([\w-]+)["']? ?[:= ] ?["']?$/;

/** Random text that no name explains, on its own or as a step in the path of a URL. */
export function* randomSecrets(text: string): Generator<Secret> {
  for (const { 0: word, index } of text.matchAll(/[\w+/.~:@$-]{20,}/g)) {
    if (isPath(word)) continue;
    const isUrl = word.includes('://');
    for (const { 0: part, index: offset } of word.matchAll(isUrl ? /[\w-]{24,}/g : /.+/g)) {
      if (!isRandom(part) || (isUrl && isHex(part))) continue;
      const name = NAME_BEFORE.exec(text.slice(Math.max(0, index - 40), index))?.[1] ?? '';
      if (!isIdentifierName(name))
        yield { kind: 'random text', start: index + offset, end: index + offset + part.length };
    }
  }
}
