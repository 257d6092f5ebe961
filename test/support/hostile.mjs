import fc from 'fast-check';
import { parseFragment } from 'parse5';

export const HOSTILE_PIECES = [
  ...[
    '@team',
    '#12',
    '</details>',
    '|',
    '\\|',
    '\\',
    '`',
    '``',
    '```',
    '\n',
    '\r\n',
    '\n\n',
    '![x](http://127.0.0.1/x.png)',
    '<img src=x>',
  ],
  ...[
    '::error::x',
    '\n::error::x',
    '##[error]x',
    '<!--',
    ']]>',
    '&amp;',
    '"',
    "'",
    '$x$',
    '*',
    '\u0000',
    '\u001B[2J',
    '\uD800',
    '=1+1',
    ' ',
    '字',
  ],
];

export const hostileText = fc
  .array(fc.constantFrom(...HOSTILE_PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => `X${pieces.join('')}`);

/** What a reader's browser makes of some HTML: its elements, and the text that is not inside `code`. */
export function outlineOf(html) {
  const outline = { elements: [], liveText: '' };
  const visit = (node) => {
    if (node.nodeName === '#text') outline.liveText += node.value;
    else if (node.nodeName !== 'code' && node.nodeName !== 'br') outline.elements.push(node.nodeName);
    if (node.nodeName !== 'code') node.childNodes?.forEach(visit);
  };
  visit(parseFragment(html));
  return { ...outline, liveText: outline.liveText.replace(/\s+/g, '') };
}
