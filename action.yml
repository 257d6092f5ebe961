name: Greenroom
description: Replays the LLM agents that a pull request changes, judges their answers, and blocks regressions.
branding:
  icon: check-circle
  color: green

inputs:
  github-token:
    description: The token for the status, the comment, the check run and earlier artifacts. Agents never receive it.
    default: ${{ github.token }}
  working-directory:
    description: The folder to search for agents, from the workspace's root.
    default: .
  key:
    description: Tells two uses in one repository apart. The status becomes `greenroom/KEY`, with its own comment and artifacts. It defaults to `working-directory`, where that is set.
  mode:
    description: "`all` does everything in one job. To use a matrix, run `plan`, then `evaluate` for each shard, then `report`."
    default: all
  shard:
    description: "With `mode: evaluate`, the part to run: an entry of the `matrix` output, such as `2/4`."
  max-shards:
    description: "With `mode: plan`, the most jobs to spread the work over."
    default: "8"
  concurrency:
    description: The most requests in flight to one model endpoint, in each job. Without it, Greenroom finds the endpoint's limit.
  fresh:
    description: "`true` evaluates everything anew, on head and on base. The failed attempts of a red commit still count."
    default: "false"
  analyze:
    description: "`true` asks the judge's model why the cases failed, and adds its suggestions to the comment. It never changes the verdict."
    default: "false"

outputs:
  verdict:
    description: "`passed`, `failed` or `error`. Empty when the step gave no verdict, as when it only planned or answered a command."
  results:
    description: The folder that holds `results.json`, `report.html`, `junit.xml` and `comment.md`. Empty when nothing was evaluated.
  report-url:
    description: The address of the artifact with those files. Empty when none was stored.
  shards:
    description: "With `mode: plan`, how many shards there are. At `0` the step has finished the run itself."
  matrix:
    description: "With `mode: plan`, JSON for `strategy.matrix`, with the list of shards under `shard`."

runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
