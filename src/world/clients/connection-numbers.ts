import { OUTSIDE } from '../../engine/machine/network';
import type { Connection } from './connection';
import type { Node } from '../machines/node';

/** What stands for any simulated application. */
export const LOAD_CLIENT = 9001;

/** The numbers by which the user knows a node's connections: a console's tab, or another node's port. */
export class ConnectionNumbers {
  /** By the ID that the present process has given it. */
  private readonly numbers = new Map<number, number>();

  constructor(private readonly node: Node) {
    node.onStart.push(() => this.numbers.clear());
  }

  readonly numberOf = (id: number): number => {
    const known = this.numbers.get(id);
    if (known !== undefined) return known;
    const site = this.node.server.clients.all.get(id)?.socket?.remoteSite ?? OUTSIDE;
    return site === OUTSIDE ? id : Number(site) || LOAD_CLIENT;
  };

  /** Runs `connect`, and fills in the connection's ID if it is accepted. A paused server does so once it is resumed. */
  enrol(number: number, connect: () => Connection): Connection {
    const { clients, machine } = this.node.server;
    let before = 0;
    machine.station.run(() => (before = clients.lastId));
    const connection = connect();
    machine.station.run(() => {
      if (clients.lastId === before) return;
      this.numbers.set(clients.lastId, number);
      connection.id = clients.lastId;
    });
    return connection;
  }
}
