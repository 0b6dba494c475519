import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isInRange } from '../../scripts/node-version.js';

const { engines } = JSON.parse(readFileSync('package.json', 'utf8'));

test('the range of Node versions is that of the tools', () => {
  const versions = '18.20.8 20.18.3 20.19.0 21.7.3 22.0.0 22.11.0 22.13.0 23.11.0 24.0.0 25.1.0'.split(' ');
  const admitted = versions.filter((version) => isInRange(version, engines.node));
  expect(admitted).toEqual(['20.19.0', '22.13.0', '24.0.0', '25.1.0']);
});

test('npm start says which Node it needs', () => {
  const older = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'22.11.0'})";
  const result = spawnSync(process.execPath, ['--import', older, 'scripts/install.js'], { encoding: 'utf8' });
  expect(result.status).toBe(1);
  expect(result.stderr).toContain(`needs Node.js ${engines.node}, and this is 22.11.0`);
});
