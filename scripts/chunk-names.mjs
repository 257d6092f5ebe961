// ncc numbers its chunks. These names say what loads each, and stay the same from one build to the next.
import { posix } from 'node:path';

/** Such as "model-client" for src/model/client.ts, or the name of a package. */
function loadedAs({ moduleName, request }) {
  const path = request.startsWith('.') ? posix.join(posix.dirname(moduleName.split(' ')[0]), request) : request;
  return path.replace(/^src\/|^@|(\/main)?\.js$/g, '').replaceAll('/', '-');
}

/** The file for each chunk, by its id. */
export function chunkNames(stats) {
  const { chunks } = stats.toJson({ all: false, chunks: true, ids: true, chunkOrigins: true });
  const names = new Map();
  for (const { id, origins, idHints } of chunks.filter(({ entry }) => !entry)) {
    const loaders = [...new Set(origins.map(loadedAs))].sort().join('+');
    const name = `${loaders}${idHints.includes('vendors') ? '.packages' : ''}`;
    const taken = new Set(names.values());
    const files = chunks.map((_, count) => `chunks/${name}${count > 0 ? `.${count + 1}` : ''}.js`);
    names.set(
      id,
      files.find((file) => !taken.has(file)),
    );
  }
  return names;
}
