// Lets `npm start` and `npm test` work on a fresh clone. It can use nothing but Node.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own lock file last, so it is newer than ours unless the dependencies have changed.
if (changedAt('node_modules/.package-lock.json') + 5000 < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}
