import { escapeRegExp } from 'es-toolkit';

/** Turns the paths in a text that lead into the working tree into paths into base's checkout. */
export function pathRelocator(head: string, base: string): (text: string) => string {
  // Installed dependencies stay where they are: they are either borrowed or not used.
  const intoHead = new RegExp(
    `(?<![\\w.-])${escapeRegExp(head)}(?=$|[\\\\/:;"'\\r\\n])(?![^:;\\n]*[\\\\/](node_modules|\\.?venv)($|[\\\\/:;"'\\r\\n]))`,
    'g',
  );
  return (text) => text.replace(intoHead, () => base);
}
