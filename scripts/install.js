// Lets `npm start` and `npm test` work on a fresh clone. It can use nothing but Node.
import { execSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { isInRange } from './node-version.js';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));
if (!isInRange(process.versions.node, engines.node)) {
  console.error(`Redscope needs Node.js ${engines.node}, and this is ${process.versions.node}.`);
  console.error('Install the current LTS release from https://nodejs.org and try again.');
  process.exit(1);
}

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own lock file last, so it is newer than ours unless the dependencies have changed.
if (changedAt('node_modules/.package-lock.json') + 5000 < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
