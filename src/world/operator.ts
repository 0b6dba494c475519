/** What a person can do to the machine itself: kill its server, cut its power, start it again, spoil its disk. */
import { bytes } from '../engine/data/bytes';
import { show } from '../engine/data/display';
import { DISK_CAPACITY, SSD } from '../engine/machine/disk';
import type { Localized, Output } from './api';
import { Client } from './client';
import type { Operation } from './console/action';
import { OPERATOR } from './console/operator-messages';
import type { Driver } from './driver';
import type { Episode } from './episode';
import { arrange } from './files/arrange';
import { describeRefusal, FILES } from './files/messages';
import type { Shelf } from './files/shelf';
import { OPERATOR_CLIENT, type Traffic } from './traffic';
import type { World } from './world';

/** A line that is `refused` has changed nothing. One that is `stopped` has been left half done. */
type Operated = { notes: Localized[] } | { refused: Localized } | 'stopped';

type Of<Kind> = Extract<Operation, { kind: Kind }>;

export const hints = (notes: Localized[]): Output[] => notes.map((text) => ({ kind: 'hint', text }));

export class Operator {
  constructor(
    private readonly world: World,
    private readonly traffic: Traffic,
    private readonly episode: Episode,
    private readonly driver: Driver,
    private readonly shelf: Shelf,
  ) {}

  async perform(operation: Operation): Promise<Operated> {
    const { world } = this;
    if ('port' in operation && operation.port !== null && operation.port !== world.port)
      return { refused: OPERATOR.noSuchNode(operation.port, world.port) };
    switch (operation.kind) {
      case 'crash':
        if (!world.running) return { refused: OPERATOR.notRunning };
        return this.pullPlug('kill');
      case 'powercut':
        return this.pullPlug('power');
      case 'restart':
        return this.restart(operation);
      case 'load':
        return this.load(operation);
      case 'disk':
        return this.alterDisk(operation);
    }
  }

  private async pullPlug(how: 'kill' | 'power'): Promise<Operated> {
    const { host, starting } = this.world;
    if (how === 'kill') host.kill();
    else host.cutPower();
    await this.letClientsHear();
    const lost =
      starting || !host.ending ? [] : [OPERATOR.lost(host.ending.lost(), host.ending.acknowledged)];
    return { notes: [OPERATOR[how], ...lost] };
  }

  private async restart({ fresh, settings }: Of<'restart'>): Promise<Operated> {
    const { world } = this;
    const obstacle = await this.shutDown();
    if (obstacle) return obstacle;
    const kept = fresh ? [] : world.presentSettings;
    const notes = !fresh && world.server.config.changed().length > 0 ? [OPERATOR.keptSettings] : [];
    world.start([...kept, ...settings]);
    return this.awaitStart(notes);
  }

  private async load({ hash, date }: Of<'load'>): Promise<Operated> {
    const files = await this.shelf.find(hash);
    if (!files) return { refused: FILES.missing };
    const arranged = arrange(files, this.world.commandLine);
    if ('problem' in arranged) return { refused: arranged.problem };
    const obstacle = arranged.keepsDisk && (await this.shutDown());
    if (obstacle) return obstacle;
    this.world.install(arranged, date);
    return this.awaitStart(date === null ? [] : [FILES.dated(date)]);
  }

  private alterDisk({ change }: Of<'disk'>): Operated {
    const { disk } = this.world.host;
    if (change === 'full') disk.capacity = disk.used;
    else if (change === 'ok') Object.assign(disk, { speed: SSD, capacity: DISK_CAPACITY });
    else disk.speed = { ...SSD, ...change };
    return { notes: [] };
  }

  /** Sends `SHUTDOWN`, as a service manager's script would. Null once no server runs. */
  private async shutDown(): Promise<Operated | null> {
    const { world, traffic, episode, driver } = this;
    if (!world.running) return null;
    const client = new Client(OPERATOR_CLIENT, world.port);
    let complaint = '';
    episode.beginLine();
    const job = traffic.assign(client, {
      kind: 'command',
      args: [bytes('SHUTDOWN')],
      times: 1,
      withTimes: String,
    });
    job.onAnswer = (answer) =>
      void (complaint = answer?.reply.type === 'error' ? show(answer.reply.text) : '');
    job.start();
    if (!(await driver.follow(job))) return 'stopped';
    traffic.hangUp(client);
    episode.endLine();
    return world.host.server ? { notes: [OPERATOR.wouldNotStop(complaint)] } : null;
  }

  private async awaitStart(notes: Localized[]): Promise<Operated> {
    if (!(await this.driver.awaitStart())) return 'stopped';
    await this.letClientsHear();
    const { refusal, source, keys, expired, ignoredRdb } = this.world.host.recovery!;
    if (refusal) return { notes: [OPERATOR.wouldNotStart(describeRefusal(refusal.file, refusal))] };
    const oddities = [
      expired > 0 && OPERATOR.expired(expired),
      ignoredRdb && source === 'none' && OPERATOR.ignoredRdb,
    ];
    return {
      notes: [OPERATOR.started(source, keys), ...oddities.filter((note) => note !== false), ...notes],
    };
  }

  private letClientsHear(): Promise<void> {
    return this.driver.runUntil(this.world.clock.now + this.traffic.link.delay);
  }
}
