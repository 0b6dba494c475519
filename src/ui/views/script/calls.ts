import type { Step } from '../../../world/api';

interface Row {
  kind: 'call' | 'returns' | 'error';
  line?: number;
  command?: string;
  value?: string;
  failed?: boolean;
}

/** What a script has asked of Redis in these steps, and how it ended. */
export function rowsOf(steps: Step[]): Row[] {
  const rows: Row[] = [];
  for (const step of steps) {
    if (step.kind === 'script.call') rows.push({ kind: 'call', ...step.vars });
    else if (step.kind === 'script.reply') Object.assign(rows.at(-1) ?? {}, step.vars);
    else if (step.kind === 'script.return') rows.push({ kind: 'returns', ...step.vars });
    else if (step.kind === 'script.error')
      rows.push({ kind: 'error', line: step.vars.line, value: step.vars.message, failed: true });
  }
  return rows;
}
