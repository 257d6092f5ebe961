import type { StandIns } from './stand-ins.js';

// Scripts that are written without spaces would draw the words around an address into it.
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}`;
const NAME = String.raw`[${LETTER}\d._'+\-]`;
const ADDRESS = new RegExp(
  String.raw`(?<!${NAME})(${NAME}+)(@|%40)((?:[${LETTER}\d\-]{1,63}\.){1,8}[${LETTER}]{2,24})`,
  'gu',
);
const IMAGE_SCALE = /^\dx\.(png|jpe?g|gif|webp|svg)$/i;

/** Quotes, emphasis, an ellipsis or an escape such as \n or %20 may run into the start of an address. */
function leadIn(name: string, before: string | undefined): string {
  const escaped = { '\\': /^[nrt]/, '%': /^[\dA-F]{2}/ }[before ?? '']?.exec(name)?.[0] ?? '';
  return /^.*\.\.[._'+-]*|^[._'+-]+/.exec(name)?.[0] ?? escaped;
}

export function replaceEmails(text: string, standIns: StandIns): string {
  if (!/@|%40/.test(text)) return text;
  return text.replace(ADDRESS, (whole, name: string, at: string, domain: string, offset: number) => {
    const lead = leadIn(name, text[offset - 1]);
    if (IMAGE_SCALE.test(domain) || lead === name) return whole;
    const address = `${name.slice(lead.length)}@${domain}`.normalize().toLowerCase();
    return lead + standIns.for(address, (digits) => `person${digits}@example.com`).replace('@', at);
  });
}
