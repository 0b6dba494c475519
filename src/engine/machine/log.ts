const MAX_LINES = 500;
const MAX_LINE_LENGTH = 1024;

/** A master, a replica, a Sentinel or a child. */
export type Role = 'M' | 'S' | 'X' | 'C';

interface LogLine {
  /** Counts from 1, and goes on counting when old lines are dropped. */
  number: number;
  warning: boolean;
  /** As Redis writes it, `1000:M 01 Jan 2030 00:00:00.000 * Ready to accept connections`. Bytes: show it with care. */
  text: string;
}

/** What a machine's servers have written to their log, one after the other. Only the newest lines are kept. */
export class Log {
  readonly lines: LogLine[] = [];
  /** The `loglevel` of the server that writes to it. */
  level: () => string = () => 'notice';
  onLine: (text: string) => void = () => {};
  private count = 0;

  /** `date` is in Unix milliseconds. */
  write(pid: number, role: Role, date: number, warning: boolean, message: string): void {
    if (this.level() === 'nothing' || (this.level() === 'warning' && !warning)) return;
    const time = `${new Date(date).toUTCString().slice(5, -4)}.${String(date % 1000).padStart(3, '0')}`;
    const text = `${pid}:${role} ${time} ${warning ? '#' : '*'} ${message.slice(0, MAX_LINE_LENGTH)}`;
    if (this.lines.push({ number: ++this.count, warning, text }) > MAX_LINES) this.lines.shift();
    this.onLine(text);
  }
}
