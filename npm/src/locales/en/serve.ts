export const serve = {
  question:
    'A model asks Forecall to run this command, with your rights, to list its tools. Accept to run it once.',
  unlisted: 'It is in none of your own or trusted configs.',
  skipped: (state: string) => `A config has it, but Forecall skips it there: ${state}.`,
  refusal: {
    cannot_ask:
      "The command was not run. Its command, args, env and cwd do not equal those of a server that the user's configs start, and this client cannot ask the user. The user can add it to a config, check it in a terminal, or start `forecall serve` with --allow-any-command.",
    too_long_to_ask:
      "The command was not run. The user's configs do not start it, and it is too long to show the user in full. The user can add it to a config, check it in a terminal, or start `forecall serve` with --allow-any-command.",
    declined: 'The command was not run, because the user did not allow it.',
  },
};
