/** `npm run golden` records the scripts that have no run yet and, once the model number is raised, all of them. */
import { readFileSync, writeFileSync } from 'node:fs';
import { Session } from '../src/world/session';
import { MODEL } from '../src/world/run/story';
import { SCRIPTS } from '../src/world/run/golden/scripts';

const FILE = new URL('../src/world/run/golden/runs.jsonl', import.meta.url);

async function record({ name, script, options }) {
  const session = new Session({ now: () => 0, pause: async () => {} });
  const { run } = await session.create({ seed: 42, startDate: 1_704_067_200_000, ...options });
  let client = 1;
  for (const line of script.split(' ;; ')) {
    const idle = /^~(\d+)s$/.exec(line);
    const update = await (idle ? session.advance(idle[1] * 1e6) : session.submit(client, line));
    if (!idle && !update.client && update.lines.length === 0)
      throw new Error(`${name}: “${line}” did not run`);
    client = update.client ?? client;
    run.lines.push(...update.lines);
    Object.assign(run, { now: update.status.now, outcome: update.status.outcome });
  }
  return { name, run };
}

const kept = readFileSync(FILE, 'utf8')
  .split('\n')
  .filter(Boolean)
  .map((line) => JSON.parse(line));
const rows = [];
for (const script of SCRIPTS)
  rows.push(
    kept.find(({ name, run }) => name === script.name && run.header.model === MODEL) ??
      (await record(script)),
  );
writeFileSync(FILE, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
