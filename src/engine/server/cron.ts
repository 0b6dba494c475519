import { MAX_HZ } from './config/settings';
import type { Database } from './database';
import type { Server } from './server';

const DATABASES_PER_TICK = 16;
const CLIENTS_PER_TICK = 200;
const REHASH_NANOS = 1_000_000;

/** `serverCron`: the housekeeping that runs `hz` times a second. */
export class Cron {
  private nextToResize = 0;
  private nextToRehash = 0;

  constructor(private readonly server: Server) {}

  tick(): void {
    const { server } = this;
    server.now = server.machine.date;
    server.recency.tick(server.now);
    server.stats.count.readRates(server.now);
    this.fitRateToClients();
    server.gauges.tick();
    server.clients.cron.tick(server.hz);
    server.migrations.tend(server.machine.clock.now);
    if (server.mode !== 'sentinel') this.tendData();
    server.tracking?.trim();
    server.part?.tick();
  }

  /** `dynamic-hz`. A tick tends its share of the clients, and that share is kept small. */
  private fitRateToClients(): void {
    const { server } = this;
    server.hzFactor = 1;
    if (!server.config.values['dynamic-hz']) return;
    while (Math.floor(server.clients.all.size / server.hz) > CLIENTS_PER_TICK && server.hz < MAX_HZ)
      server.hzFactor *= 2;
  }

  private tendData(): void {
    const { server } = this;
    server.activeExpire.runSlow();
    server.defrag.tick();
    if (!server.childActive) this.tendTables();
  }

  /** `databasesCron`. It tends the keyspace and expires dicts alone: those inside values move only when used. */
  private tendTables(): void {
    const { databases, config, machine } = this.server;
    const visits = Math.min(DATABASES_PER_TICK, databases.length);
    for (let i = 0; i < visits; i++) {
      const db = databases[this.nextToResize]!;
      this.nextToResize = (this.nextToResize + 1) % databases.length;
      if (db.keys.misfit) this.traced(db, () => db.keys.refit());
      if (db.expires.misfit) this.traced(db, () => db.expires.refit());
    }
    if (!config.values.activerehashing) return;

    // One table a tick, and the same one again next time.
    for (let i = 0; i < visits; i++) {
      const db = databases[this.nextToRehash]!;
      const dict = db.keys.rehashing ? db.keys : db.expires;
      if (dict.rehashing) return this.traced(db, () => dict.rehashUntil(machine.cpu.spent + REHASH_NANOS));
      this.nextToRehash = (this.nextToRehash + 1) % databases.length;
    }
  }

  private traced(db: Database, work: () => void): void {
    const { trace } = this.server.machine;
    trace?.begin({ cause: 'cron', db: db.id });
    work();
    trace?.end();
  }
}
