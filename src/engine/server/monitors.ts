import { type Bytes, bytes } from '../data/bytes';
import { COST } from '../machine/cpu';
import type { Client } from './client';
import type { Server } from './server';

const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x07': '\\a',
  '\b': '\\b',
};

/** `sdscatrepr` */
function quoted(text: Bytes): string {
  const escape = (c: string): string => ESCAPES[c] ?? `\\x${c.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `"${text.replace(/[^ -~]|["\\]/g, escape)}"`;
}

/** The clients that have sent `MONITOR`, and hear every command. */
export class Monitors {
  readonly clients = new Set<Client>();

  constructor(private readonly server: Server) {}

  add(client: Client): void {
    client.monitoring = true;
    this.clients.add(client);
  }

  remove(client: Client): void {
    client.monitoring = false;
    this.clients.delete(client);
  }

  /** The dispatcher feeds a command after it has run. One flagged `skip_monitor` feeds itself, beforehand. */
  feed(client: Client, args: readonly Bytes[]): void {
    if (this.clients.size === 0) return;
    const { clients, machine } = this.server;
    const time = String(machine.micros).replace(/\d{6}$/, '.$&');
    const origin = client.inScript ? 'lua' : client.address;
    const line = bytes(`+${time} [${client.db} ${origin}] ${args.map(quoted).join(' ')}\r\n`);
    for (const monitor of this.clients) {
      machine.cpu.charge(COST.command + line.length * COST.byte);
      clients.push(monitor, line);
    }
  }
}
