/** `syncWithMaster`: a replica's three round trips, `PING`, `REPLCONF` and `PSYNC`. */
import type { Server } from '../server/server';
import type { MasterLink } from './master-link';
import type { Exchange, Wire } from './wire';

export type Answer =
  | { kind: 'continue'; id: string | null }
  /** A master that knows only `SYNC` names no history. */
  | { kind: 'full'; history: { id: string; offset: number } | null };

/** Null if it has to try again at its next tick. */
export function* handshake(server: Server, link: MasterLink, wire: Wire): Exchange<Answer | null> {
  const { machine } = server;
  while (!wire.socket.connected && !wire.failure) yield 'more';
  if (wire.failure) return giveUp(server, `Error condition on socket for SYNC: ${wire.failure}`);
  machine.notice('Non blocking connect for SYNC fired the event.');
  link.state = 'handshake';
  wire.ask('PING');
  const pong = yield* wire.line();
  if (pong === null) return noAnswer(server, wire);
  if (!/^(\+|-NOAUTH|-NOPERM|-ERR operation not permitted)/.test(pong))
    return giveUp(server, `Error reply to PING from master: '${pong}'`);
  machine.notice('Master replied to PING, replication can continue...');
  return (yield* introduce(server, wire)) && (yield* askForStream(server, link, wire));
}

/** These go out together, and only a refused password ends the attempt. */
function* introduce(server: Server, wire: Wire): Exchange<true | null> {
  const { values } = server.config;
  const { masterauth, masteruser, 'replica-announce-ip': ip } = values;
  const requests = [
    ...(masterauth ? [['AUTH', ...(masteruser ? [masteruser] : []), masterauth]] : []),
    ['REPLCONF', 'listening-port', values['replica-announce-port'] || values.port],
    ...(ip ? [['REPLCONF', 'ip-address', ip]] : []),
    ['REPLCONF', 'capa', 'eof', 'capa', 'psync2'],
  ];
  for (const words of requests) wire.ask(...words);
  for (const [name, option] of requests) {
    const answer = yield* wire.line();
    if (answer === null) return noAnswer(server, wire);
    if (!answer.startsWith('-')) continue;
    if (name === 'AUTH') return giveUp(server, `Unable to AUTH to MASTER: ${answer}`);
    server.machine.notice(`(Non critical) Master does not understand REPLCONF ${option}: ${answer}`);
  }
  return true;
}

function* askForStream(server: Server, link: MasterLink, wire: Wire): Exchange<Answer | null> {
  const { machine, replication } = server;
  const { cached, failover } = replication;
  const offset = cached ? cached.offset + 1 : -1;
  machine.notice(
    cached
      ? `Trying a partial resynchronization (request ${cached.id}:${offset}).`
      : 'Partial resynchronization not possible (no cached master)',
  );
  wire.ask('PSYNC', cached?.id ?? '?', offset, ...(failover.switching ? ['FAILOVER'] : []));
  machine.announce('repl.ask', { master: link.port, id: cached?.id ?? null, offset });

  let line: string | null = '';
  while (line === '') line = yield* wire.line();
  const answer = readAnswer(server, line, wire);
  if (failover.switching) failover.answered(answer !== null && answer !== 'unsupported');
  if (answer !== 'unsupported') return answer;
  if (replication.link !== link) return null;
  machine.notice('Retrying with SYNC...');
  wire.send('SYNC\r\n');
  return { kind: 'full', history: null };
}

function readAnswer(server: Server, line: string | null, wire: Wire): Answer | 'unsupported' | null {
  const { machine } = server;
  if (line === null) return noAnswer(server, wire, 'Master did not reply to PSYNC, will try later');
  const [word, id, offset] = line.split(' ');
  if (word === '+FULLRESYNC') {
    machine.notice(`Full resync from master: ${id}:${offset}`);
    return { kind: 'full', history: { id: id!, offset: Number(offset) } };
  }
  if (word === '+CONTINUE') return { kind: 'continue', id: id ?? null };
  if (word === '-NOMASTERLINK' || word === '-LOADING') {
    machine.notice(`Master is currently unable to PSYNC but should be in the future: ${line}`);
    return null;
  }
  if (word === '-ERR') machine.notice(`Master does not support PSYNC or is in error state (reply: ${line})`);
  else machine.warn(`Unexpected reply to PSYNC from master: ${line}`);
  return 'unsupported';
}

function noAnswer(
  server: Server,
  wire: Wire,
  complaint = 'Master did not respond to command during SYNC handshake',
): null {
  server.machine.warn(`Failed to read response from the server: ${wire.failure}`);
  return giveUp(server, complaint);
}

function giveUp({ machine }: Server, why: string): null {
  machine.warn(why);
  return null;
}
