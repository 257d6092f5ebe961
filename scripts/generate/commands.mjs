import { Command } from 'commander';
import { code, prose, table } from './markdown.mjs';

function examplesOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const [, lines] = /^Examples?:\n((?: {2}.*\n)+)/m.exec(help) ?? [];
  if (!lines) throw new Error(`"greenroom ${command.name()} --help" has no example. Add one.`);
  return lines.replace(/^ {2}/gm, '').trim();
}

function section(command) {
  const help = command.createHelp();
  const usage = help.commandUsage(command);
  const rows = [
    ...command.registeredArguments.map((one) => [code(one.name()), help.argumentDescription(one)]),
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map((one) => [code(one.flags), `${help.optionDescription(one)}${one.mandatory ? ' (required)' : ''}`]),
  ];
  return [
    `### ${usage.replace(/ [[<].*/, '')}`,
    `${code(usage)}: ${prose(command.description())}.`,
    ...(rows.length > 0 ? [table(['Argument or option', 'Meaning'], rows)] : []),
    `\`\`\`sh\n${examplesOf(command)}\n\`\`\``,
    ...command.commands.flatMap(section),
  ];
}

export function commandSections({ COMMANDS }) {
  const program = new Command('greenroom');
  for (const define of COMMANDS) define(program);
  return program.commands.flatMap(section);
}
