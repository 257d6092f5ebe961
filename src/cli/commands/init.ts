import { SUGGESTED_MODEL } from '../../authoring/init/choices.js';
import { UNKNOWN_ACTION } from '../../authoring/init/workflow.js';
import { type CommandDefinition, directoryOption, examples } from '../arguments.js';
import type { InitFlags } from '../init-project.js';

export const initCommand: CommandDefinition = (program) =>
  program
    .command('init')
    .description('find an agent, and write its file, a first suite and the workflow; overwrites nothing')
    .argument('[folder]', "the agent's folder (default: beside its code, or agents/NAME), or the file that holds it")
    .option('--prompt <file>', 'the agent is this system prompt ("" writes a starter)')
    .option('--module <file>', 'the agent is in this JavaScript or TypeScript file ("" writes a starter)')
    .option('--python <file>', 'the agent is in this Python file, or is FILE:NAME ("" writes a starter)')
    .option('--command <command>', 'the agent is this command, run in its folder ("" writes a starter in Python)')
    .option('--url <url>', 'the agent is this HTTP endpoint')
    .option('--name <name>', "the agent's name (default: after its file or folder)")
    .option('--model <name>', `a prompt agent's model (default: ${SUGGESTED_MODEL})`)
    .option('--judge <name>', "the judge's model (default: the project's, else --model)")
    .option('--no-judge', 'add no judge: score by assertions and word overlap')
    .option('--action <owner/repo@version>', `where the workflow finds Greenroom (default: ${UNKNOWN_ACTION})`)
    .option('-y, --yes', 'ask nothing, as when there is no terminal')
    .option('--schemas', "only replace the editors' schemas in .github/greenroom/ with this version's")
    .addOption(directoryOption())
    .addHelpText(
      'after',
      examples(
        'greenroom init',
        `greenroom init --prompt prompts/support.md --model ${SUGGESTED_MODEL} --yes`,
        'greenroom init services/bot --command "python bot.py"',
      ),
    )
    .action(async (folder: string | undefined, flags: InitFlags) =>
      (await import('../init-project.js')).init(folder, flags),
    );
