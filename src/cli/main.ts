import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { bytes } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { ReplyError } from '../engine/protocol/error';
import { serveApp } from './app';
import { EXIT, Failure } from './failure';
import { markHandIns } from './mark';
import { parseAppOptions, parseNodeOptions } from './options';
import { runScript } from './run';
import { serveNodes } from './server';
import { USAGE } from './usage';

async function main(args: string[]): Promise<void> {
  const [form, ...rest] = args;
  if (args.includes('--help') || args.includes('-h') || form === 'help') process.stdout.write(USAGE);
  else if (args.includes('--version') || args.includes('-v')) console.log(version);
  else if (form === 'server') await serveNodes(parseNodeOptions(rest, form));
  else if (form === 'mark') process.exitCode = await markHandIns(rest);
  else if (form === 'run') {
    const { file, ...options } = parseNodeOptions(rest, form);
    if (file === undefined) throw new Failure('run needs a FILE, or - for standard input');
    process.exitCode = await runScript(file, options);
  } else
    await serveApp(
      fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url)),
      parseAppOptions(args),
    );
}

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await main(process.argv.slice(2));
} catch (error) {
  // The only reply to reach this far is the server's refusal of a setting.
  const failure =
    error instanceof ReplyError
      ? new Failure(show(bytes(error.text.replace(/^ERR /, ''))), EXIT.usage)
      : error;
  if (!(failure instanceof Failure)) throw error;
  console.error(`redscope: ${failure.message}`);
  process.exitCode = failure.exitCode;
}
