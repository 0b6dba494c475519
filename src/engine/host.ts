/** A machine on which a server can be started, killed and started again. Its disk and its log stay. */
import { type Bytes, fromArray } from './data/bytes';
import type { Disk } from './machine/disk';
import { Log } from './machine/log';
import { Machine, type MachineOptions, newDisk } from './machine/machine';
import { profileOf } from './machine/profile';
import { Ending } from './persistence/ending';
import type { Recovery } from './persistence/recovery';
import { CONFIG_USERS, type Handlers } from './server/call';
import { type UserCheck, readConfigFile } from './server/config/file';
import { rewriteConfigFile } from './server/config/file-rewrite';
import type { ConfigFormat, Mode } from './server/mode';
import { Server } from './server/server';

export const CONFIG_FILE = 'redis.conf';
const REDIS_CONF: ConfigFormat = { path: CONFIG_FILE, read: readConfigFile };

export interface HostOptions extends MachineOptions {
  /** What its servers can run: `ALL_HANDLERS` or `ON_DEMAND_HANDLERS`. */
  handlers: Handlers;
}

export class Host {
  /** `put` files on it before `start`. Its `speed` and `capacity` can be changed at any time. */
  readonly disk: Disk;
  readonly log = new Log();
  /** Null while no process runs. */
  server: Server | null = null;
  /** The running server, or else the last one as it was when it ended. */
  latest: Server | null = null;
  /** How the last process that had been ready came to its end. */
  ending: Ending | null = null;
  /** The process has ended, for whatever reason. */
  onExit: () => void = () => {};
  private starts = 0;

  /** `settings` are the command line. They come after those of a `redis.conf` on the disk, and so win. */
  constructor(
    private readonly options: HostOptions,
    public settings: readonly (readonly [Bytes, Bytes])[] = [],
    readonly mode: Mode | null = null,
  ) {
    this.disk = newDisk(options);
  }

  /** How the latest start went, or is going: its `state`, its progress and, if it was `refused`, why. */
  get recovery(): Recovery | null {
    return this.latest?.persistence.recovery ?? null;
  }

  /**
   * The server listens at once, and loads its files as the clock runs; if Redis would refuse them, it exits.
   * A bad setting throws a `ReplyError`. If a server is running, that one is returned.
   */
  start({ keepExpired = false } = {}): Server {
    if (this.server) return this.server;
    const { disk, log, mode } = this;
    const format = mode?.configFile ?? REDIS_CONF;
    const config = disk.files.get(format.path);
    const settings = [
      ...(config
        ? format.read(
            fromArray(config.data),
            profileOf(this.options.profile).parts.settings,
            this.userCheck(),
          ).settings
        : []),
      ...this.settings,
    ];
    const machine = new Machine(this.options, { disk, log, earlierStarts: this.starts });
    const server = new Server(
      machine,
      this.options.handlers,
      settings,
      { configFile: config && { path: format.path, rewrite: rewriteConfigFile }, keepExpired },
      mode,
    );
    this.starts++;
    machine.onHalt = (how) => {
      this.server = null;
      server.part?.stop?.();
      if (server.persistence.recovery?.state === 'done') {
        this.ending = new Ending(server, how === 'power' ? 'kill' : how);
        if (how === 'kill') machine.trace?.disk?.('crash.kill', { lost: this.ending.lost() });
      }
      if (how === 'power') this.losePageCache();
      this.onExit();
    };
    return (this.server = this.latest = server);
  }

  /** For the `user` lines of one config. The code behind it is touched only if there is such a line. */
  userCheck(): UserCheck {
    const { handlers, profile } = this.options;
    let check: UserCheck | undefined;
    return (line) =>
      (check ??= handlers[CONFIG_USERS]!().checkUsers(profileOf(profile), this.mode?.commands))(line);
  }

  /** `kill -9`, of the server and its child. What they had written stays in the page cache. */
  kill(): void {
    this.server?.machine.halt('kill');
  }

  cutPower(): void {
    if (this.server) this.server.machine.halt('power');
    else this.losePageCache();
  }

  private losePageCache(): void {
    const { ending, latest } = this;
    if (!ending || latest?.persistence.recovery?.state !== 'done') return void this.disk.cutPower();
    ending.cutPower(latest);
    const total = (part: 'lost' | 'fragment'): number =>
      ending.damage.reduce((sum, file) => sum + file[part], 0);
    latest.machine.trace?.disk?.('crash.power', {
      lost: ending.lost(),
      bytes: total('lost'),
      fragment: total('fragment'),
    });
  }
}
