import { FineNetwork, MS, request, SECOND } from '../bed.test-helpers';
import { Host } from '../host';
import { ReplyParser } from '../protocol/reply';
import { encodeRequest } from '../protocol/request';
import { plain } from '../testing-network';

export { MS, SECOND };
/** Settings under which a full sync begins at once. */
export const NO_DELAY = { 'repl-diskless-sync-delay': '0' };

export const resp = (line) => encodeRequest(request(line));

/** Plain servers, with all that they send each other. Times here are microseconds. */
export class Bed extends FineNetwork {
  flights = [];

  constructor({ seed, profile } = {}) {
    super(seed, profile);
    this.network.onFlight = (flight) => {
      if (flight.circuit.channel === 'replication' && flight.kind === 'data') this.flights.push(flight);
    };
  }

  /** Each server ticks on a phase of its own. */
  start(port, settings = {}) {
    this.wait(137 * MS);
    return new Node(this, port, settings);
  }

  /** A master on 6379 and its replicas on the next ports, all in step. */
  group(replicas, settings = {}) {
    const nodes = Array.from({ length: replicas + 1 }, (_, n) =>
      this.start(6379 + n, { ...NO_DELAY, ...settings }),
    );
    for (const node of nodes.slice(1)) node.follow(nodes[0]);
    return nodes;
  }

  cut(one, other) {
    this.partition([one.port], [other.port]);
  }

  /** The bytes that one has sent the other since this was last asked. */
  sent(from, to) {
    const between = (flight) => flight.from === from.site && flight.to === to.site;
    const data = this.flights.filter(between).map((flight) => flight.data);
    this.flights = this.flights.filter((flight) => !between(flight));
    return data.join('');
  }

  announced(kind) {
    return this.events.filter((event) => event.kind === kind).map((event) => event.vars);
  }
}

class Connection {
  replies = new ReplyParser();
  closed = false;

  constructor(bed, port) {
    this.bed = bed;
    this.socket = bed.network.connect(port, 50);
    this.socket.onData = (data) => this.replies.feed(data);
    this.socket.onClose = () => (this.closed = true);
  }

  post(line) {
    this.socket.send(resp(line));
  }

  reply() {
    let answer;
    this.bed.until(() => (answer = this.replies.next()) || this.closed);
    return answer ? plain(answer.reply) : undefined;
  }

  run(line) {
    this.post(line);
    return this.reply();
  }

  /** For a server's first script, which holds the clock while Lua loads. */
  async script(line) {
    this.post(line);
    this.bed.wait(MS);
    await this.bed.clock.hold;
    return this.reply();
  }
}

class Node {
  constructor(bed, port, settings) {
    Object.assign(this, { bed, port, site: String(port), linesRead: 0 });
    const all = Object.entries({ port: this.site, save: '', ...settings });
    this.host = new Host(bed.machine(port), all);
    bed.hosts.set(port, this.host);
    this.boot();
  }

  boot() {
    this.host.start();
    this.bed.until(() => this.host.recovery.state === 'done');
    this.client = this.connect();
  }

  get replication() {
    return this.host.server.replication;
  }

  get linked() {
    return this.replication.link?.state === 'connected';
  }

  connect() {
    return new Connection(this.bed, this.port);
  }

  run(line) {
    return this.client.run(line);
  }

  follow(master) {
    this.run(`REPLICAOF 127.0.0.1 ${master.port}`);
    this.catchUp(master);
  }

  catchUp(master) {
    const served = () =>
      [...master.replication.replicas.all].some((each) => each.greeting.port === this.port && each.online);
    this.bed.until(() => this.linked && served() && this.replication.offset === master.replication.offset);
  }

  info(section = 'replication') {
    const lines = this.run(`INFO ${section}`).matchAll(/^(\w+):(.*)$/gm);
    return Object.fromEntries(
      Array.from(lines, ([, name, value]) => [name, /^-?\d{1,15}$/.test(value) ? Number(value) : value]),
    );
  }

  /** The log's messages since this was last asked, with what varies taken out. */
  logged() {
    const lines = this.host.log.lines.filter(({ number }) => number > this.linesRead);
    this.linesRead = lines.at(-1)?.number ?? this.linesRead;
    return lines.map(({ text }) =>
      text
        .replace(/^.*? [*#] /, '')
        .replace(/\b[0-9a-f]{40}\b/g, '<id>')
        .replace(/pid \d+/, 'pid N')
        .replace(/id=.* resp=\d/, '...'),
    );
  }
}
