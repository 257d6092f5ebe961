import type { GitHub } from './client.js';

const WORKFLOW_LOGIN = 'github-actions[bot]';
const MARKER = /^<!-- (\S+) (\d+) -->/;

export interface Comment {
  /** A pull request has one comment for each id. */
  id: string;
  body: string;
  /** When the run began, in milliseconds. A comment from a later run is never replaced. */
  startedAt: number;
  /** Correct a comment that is there, but do not add one. */
  onlyCorrect?: boolean;
}

/** Finds Greenroom's own comments. The author is checked too, because anyone can copy the marker. */
async function findOwn(github: GitHub, pull: number, id: string): Promise<{ id: number; startedAt: number }[]> {
  const { api, repo } = github;
  const all = await api.paginate(api.issues.listComments, { ...repo, issue_number: pull, per_page: 100 });
  const marked = all.filter(({ body = '' }) => MARKER.exec(body)?.[1] === id);
  const logins = [WORKFLOW_LOGIN];
  if (marked.some(({ user }) => user?.login !== WORKFLOW_LOGIN)) {
    // GraphQL is used because the REST API does not tell an app's token its own login.
    logins.push((await api.graphql<{ viewer: { login: string } }>('{ viewer { login } }')).viewer.login);
  }
  return marked
    .filter(({ user }) => user && logins.includes(user.login))
    .map((one) => ({ id: one.id, startedAt: Number(MARKER.exec(one.body ?? '')?.[2]) }));
}

export function writeComment(github: GitHub, pull: number, comment: Comment): Promise<void> {
  const { api, repo } = github;
  const body = `<!-- ${comment.id} ${comment.startedAt} -->\n${comment.body}`;
  return github.call({ what: 'write the comment', permission: 'pull-requests: write' }, async () => {
    const own = await findOwn(github, pull, comment.id);
    if (own.some(({ startedAt }) => startedAt > comment.startedAt)) return;
    const [first, ...twins] = own;
    if (first) await api.issues.updateComment({ ...repo, comment_id: first.id, body });
    else if (!comment.onlyCorrect) await api.issues.createComment({ ...repo, issue_number: pull, body });
    // Two runs that end in the same instant can each add one.
    for (const { id } of twins) await api.issues.deleteComment({ ...repo, comment_id: id });
  });
}
