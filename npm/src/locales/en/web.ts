export const web = {
  serving: 'Open this address in a browser. Ctrl+C stops the server.',
  cannotListen: (port: number, cause: string) =>
    `Port ${port} is in use or not allowed (${cause}). Choose another with --port, or any free one with --port 0.`,
};
