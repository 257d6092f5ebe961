import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, Repository, repository } from './repository.mjs';

/** An example in a repository of its own, with the packages that are installed for it. */
export function exampleRepository(name, env) {
  const example = new Repository(join(PROJECT_ROOT, 'examples', name));
  const files = example.git('ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  const texts = Object.fromEntries(files.map((file) => [file, readFileSync(example.path(file))]));
  const repo = repository({ ...texts, '.gitignore': 'node_modules\n' }, env);
  if (example.exists('node_modules')) symlinkSync(example.path('node_modules'), repo.path('node_modules'), 'junction');
  return repo;
}
