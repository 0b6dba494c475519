import { bytes } from '../src/engine/data/bytes';
import { TestServer } from '../src/engine/testing';
import type { Send } from './differential/pair';

/** Enough for the cron to run now and then between commands, as it does on the real server. */
const MICROS_BETWEEN_COMMANDS = 20;

/** The engine behind the same interface as a real server. */
export function startEngine(options: ConstructorParameters<typeof TestServer>[0]): Send {
  const server = new TestServer(options);
  return async (args) => {
    server.wait(MICROS_BETWEEN_COMMANDS);
    return server.send(args.map(bytes));
  };
}
