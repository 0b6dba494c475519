/** Serves a built folder to the browser tests, with the server that users get. */
import { serveApp } from '../src/cli/app';

const [folder, port] = process.argv.slice(2);
await serveApp(folder!, { port: Number(port), open: false, host: false });
