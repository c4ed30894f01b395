import { InvalidArgumentError, type Command } from 'commander'

const MAX_PORT = 65_535

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MAX_PORT) throw new InvalidArgumentError('A port is 0 to 65535.')
  return Number(text)
}

export function registerCommand(program: Command): void {
  program
    .command('serve')
    .description('the same editor in a browser; prints its address')
    .argument('[path]', 'a project directory or a file', '.')
    .option('--port <number>', 'the port to listen on (default: any free one)', parsePort)
    .action(async (path: string, { port }: { port?: number }) => {
      const { serveProject } = await import('../serve/serve')
      await serveProject(path, port)
    })
}
