import { unescape as unescapeQuery } from 'node:querystring';
import { isRecord } from '../common/collections.js';
import { parseJson } from '../common/json.js';

/** Tells secrets from other values, by a variable's name and by the value's shape. When in doubt, it is a secret. */

// Shorter values, such as the placeholder key of a local server, would be found inside ordinary words.
export const SHORTEST_SECRET = 8;

const PASSWORD_WORD = /(PASSWORDS?|PASSWD|PASSPHRASE|_PWD|_PASS|_PW|_PIN)(_|\d|$)/;
const KEY_WORD =
  /(KEYS?|TOKEN|SECRETS?|CREDENTIALS?|WEBHOOKS?|CONNECTION_STRING|_(CREDS|PAT|AUTH|AUTHORIZATION|BEARER|JWT|SK|SAS|SIG|DSN|SALT|COOKIE|(API|ACCESS|AUTH)_TOKENS))(_|\d|$)/;
// Such as API_KEY_FILE or TOKEN_LIMIT.
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|NAME|(?<!SECRET_)ID|ENV|TYPE|MODE|METHOD|PROVIDER|PREFIX|FIELD|LIMIT|BUDGET|TTL|EXPIRY|EXPIRATION|TIMEOUT|LENGTH|COUNT|SIZE|USER(NAME)?|HOST|DOMAIN|ENDPOINT)$|KEY_HEADER$|_(SORT|PRIMARY|FOREIGN|PARTITION|CACHE)_KEYS?$|(?<!WEBHOOK|SAS|SECRET)_UR[LI]$/;
const PASSWORD_IN_URL = /\/\/[^:/@\s]*:([^/\s]+)@|\/\/([^:/@\s]{16,})@/g;
const SETTING = /(?<![\w-])([\w-]+)=([^;&\s]+)/g;
const RANDOM_TEXT = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w+=-]{32,}$/;

/** The keys of well-known services, which are masked wherever they come from. */
export const KEY_SHAPES =
  /\b(?:sk-(?=[\w-]{0,200}?[A-Z])[\w-]{32,}|[sr]k_live_\w{20,}|gh[oprsu]_\w{36,}|github_pat_\w{40,}|xox[abprs]-[\w-]{24,}|AIza[\w-]{35}|(?:gsk|hf)_[A-Za-z\d]{30,})/;

/** `clientSecret` and `client-secret` say what `CLIENT_SECRET` does. */
function asWords(name: string): string {
  return `_${name.replace(/(?<=[a-z])(?=[A-Z])|-/g, '_').toUpperCase()}`;
}

export function isSecretName(name: string): boolean {
  const words = asWords(name);
  // PWD alone is the shell's current folder.
  return name !== 'PWD' && (PASSWORD_WORD.test(words) || KEY_WORD.test(words)) && !ABOUT_A_SECRET.test(words);
}

/** Whether a value stays out of fingerprints. A short one under a name such as PROMPT_KEY is a setting, and goes in. */
export function isCredential(name: string, value: string): boolean {
  const words = asWords(name);
  const isSure =
    PASSWORD_WORD.test(words) ||
    /API_?KEY|SECRET/.test(words) ||
    (words.includes('TOKEN') && value.length >= SHORTEST_SECRET);
  return isSecretName(name) && (isSure || looksGenerated(value));
}

/** Whether nobody would write this as a word or a setting. */
export function looksGenerated(value: string): boolean {
  return value.length >= 16 && (/\d/.test(value) || /[a-z][A-Z]/.test(value) || value.length >= 32);
}

function secretsInJson(value: unknown, key: string): string[] {
  if (typeof value === 'string') return secretsIn(key, value);
  if (Array.isArray(value)) return value.flatMap((item) => secretsInJson(item, key));
  return isRecord(value) ? Object.entries(value).flatMap(([inner, part]) => secretsInJson(part, inner)) : [];
}

/** The secrets in a variable: its whole value, and the parts of it that code may take out and show alone. */
export function secretsIn(name: string, value: string): string[] {
  const parts = [
    ...Array.from(value.matchAll(PASSWORD_IN_URL), ([, password, token = '']) => password ?? token),
    ...Array.from(value.matchAll(SETTING), ([, key = '', text = '']) => (isSecretName(key.toLowerCase()) ? text : '')),
    ...(/^\s*[[{]/.test(value) ? secretsInJson(parseJson(value), name) : []),
  ].flatMap((part) => [part, unescapeQuery(part)]);
  if (!isSecretName(name)) return RANDOM_TEXT.test(value) ? [value] : parts;
  // A list of keys, "Bearer KEY", "user:token", the lines of a private key, or the last part of a webhook's address.
  const pieces = value
    .split(/[\s,;:]+/)
    .flatMap((piece) => (piece.startsWith('//') ? piece.split(/[/?]/).slice(3) : piece));
  const listed = /^[^\s{[]+([,;] ?[^\s{[]+)+$/.test(value) ? value.split(/[,;]/) : [];
  return [value, ...parts, ...listed, ...(/^\s*[[{]/.test(value) ? [] : pieces.filter(looksGenerated))];
}

/** A file of variables, such as `.env.test` or `prod.env`. */
export function isVariablesFile(file: string): boolean {
  return /(^|\/)(\.env([.-][^/]+)?|[^/]+\.env(\.(?![cm]?[jt]s$|py$)\w+)?|\.envrc|\.dev\.vars)$/.test(file);
}

/** Whether a file is of a sort that people keep secrets in. */
export function mayHoldSecrets(file: string): boolean {
  const byName =
    /(^|\/)([^/]*(secret|credential|service.?account)[^/]*|\.(npmrc|netrc|pypirc|pgpass)|id_\w+)$|\.(pem|key|p12|pfx|jks|tfvars)$/i;
  return isVariablesFile(file) || byName.test(file);
}
