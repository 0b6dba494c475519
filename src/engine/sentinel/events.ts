import { bytes } from '../data/bytes';
import { show } from '../data/display';
import type { EventVars } from '../events';
import type { SentinelFacts } from './event-kinds';
import type { Instance } from './instances';
import type { Sentinel } from './sentinel';

/** An event that has been logged. Those that a teacher would point to are announced too. */
interface Logged {
  announce<K extends keyof SentinelFacts>(kind: K, facts: SentinelFacts[K]): void;
}

/** `sentinelEvent`: a line in the log, and a message on the channel that is named after the event. */
export class Events {
  constructor(private readonly sentinel: Sentinel) {}

  /** `text` is by default the description of whom it is `about`. */
  warn(type: string, about: Instance | null, text = this.describe(about!)): Logged {
    this.publish(type, text);
    return this.log(about, `${type} ${text}`);
  }

  notice(type: string, about: Instance, text = this.describe(about)): Logged {
    this.publish(type, text);
    this.sentinel.machine.notice(`${type} ${text}`);
    return this.logged(about, `${type} ${text}`);
  }

  /** A warning that is not published. */
  log(about: Instance | null, line: string): Logged {
    this.sentinel.machine.warn(line);
    return this.logged(about, line);
  }

  publish(type: string, text: string): void {
    this.sentinel.server.pubsub.publish(bytes(type), bytes(text));
  }

  describe(instance: Instance): string {
    const place = ({ name, address }: Instance): string =>
      `${name} ${this.sentinel.hostOf(address)} ${address.port}`;
    if (instance.kind === 'master') return `master ${place(instance)}`;
    return `${instance.kind === 'replica' ? 'slave' : 'sentinel'} ${place(instance)} @ ${place(instance.master)}`;
  }

  private logged(about: Instance | null, line: string): Logged {
    return {
      announce: (kind, facts) => {
        const vars = { ...facts, name: show(bytes(about?.master.name ?? '')), line: show(bytes(line)) };
        this.sentinel.machine.announce(kind, vars as unknown as EventVars[typeof kind]);
      },
    };
  }
}
