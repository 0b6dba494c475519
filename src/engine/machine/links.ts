/** A machine's name on the network: a node's port as text, or a name such as `app`. */
export type Site = string;

export interface Quality {
  /** One way, in microseconds. */
  delay: number;
  bytesPerSecond: number;
}

const NEAR: Quality = { delay: 100, bytesPerSecond: Infinity };

/** One direction between two machines. All their connections share its bandwidth. */
export class Link implements Quality {
  delay: number;
  bytesPerSecond: number;
  cut = false;
  /** The machine at its far end has no power. */
  dark = false;
  /** What to call when it opens again. */
  readonly waiting = new Set<() => void>();
  private busyUntil = -Infinity;

  constructor(
    readonly from: Site,
    readonly to: Site,
    quality: Quality,
  ) {
    this.delay = quality.delay;
    this.bytesPerSecond = quality.bytesPerSecond;
  }

  get open(): boolean {
    return !this.cut && !this.dark;
  }

  /** Returns when the last of these bytes has left, behind those that were sent before. */
  carry(size: number, from: number): number {
    if (this.bytesPerSecond === Infinity) return from;
    this.busyUntil = Math.max(this.busyUntil, from) + Math.ceil((size * 1e6) / this.bytesPerSecond);
    return this.busyUntil;
  }

  release(): void {
    if (!this.open) return;
    const waiting = [...this.waiting];
    this.waiting.clear();
    for (const resume of waiting) resume();
  }
}

/** The links of a network, and its faults. A link is made when it is first asked for. */
export class Links {
  readonly usual: Quality = { delay: 100, bytesPerSecond: Infinity };
  /** Sites that stand beside every machine, however slow the usual link is. */
  readonly near = new Set<Site>();
  private readonly links = new Map<string, Link>();
  private readonly unpowered = new Set<Site>();

  between(from: Site, to: Site): Link {
    const name = `${from}>${to}`;
    let link = this.links.get(name);
    if (!link) {
      link = new Link(from, to, this.usualBetween(from, to));
      link.dark = this.unpowered.has(to);
      this.links.set(name, link);
    }
    return link;
  }

  /** Those that are cut, or differ from the usual. */
  unusual(): Link[] {
    return [...this.links.values()].filter((link) => {
      const { delay, bytesPerSecond } = this.usualBetween(link.from, link.to);
      return link.cut || link.delay !== delay || link.bytesPerSecond !== bytesPerSecond;
    });
  }

  set(from: Site, to: Site, quality: Partial<Quality>): void {
    Object.assign(this.between(from, to), quality);
  }

  setAll(quality: Partial<Quality>): void {
    Object.assign(this.usual, quality);
    for (const link of this.links.values())
      if (this.usualBetween(link.from, link.to) === this.usual) Object.assign(link, quality);
  }

  cut(from: Site, to: Site): void {
    this.between(from, to).cut = true;
  }

  mend(from: Site, to: Site): void {
    const link = this.between(from, to);
    link.cut = false;
    link.release();
  }

  mendAll(): void {
    for (const { from, to } of this.unusual()) this.mend(from, to);
  }

  hasPower(site: Site): boolean {
    return !this.unpowered.has(site);
  }

  setPower(site: Site, on: boolean): void {
    if (on === this.hasPower(site)) return;
    if (on) this.unpowered.delete(site);
    else this.unpowered.add(site);
    for (const link of this.links.values()) {
      if (link.to !== site) continue;
      link.dark = !on;
      link.release();
    }
  }

  private usualBetween(from: Site, to: Site): Quality {
    return this.near.has(from) || this.near.has(to) ? NEAR : this.usual;
  }
}
