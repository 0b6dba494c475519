import type { Database } from '../database';
import type { Picture, Subject } from '../picture';
import type { Scene } from '../scene';
import { sightOf } from './keys';

const MOST_KEYS = 8;
/** Of each command, so many words are taken for possible keys. So many of the latest are remembered. */
const WORDS = 8;
const KEPT_WORDS = 400;
const LONGEST_KEY = 100;

/** Gathers a lab's picture. Like the checker it listens and peeks, but it sets no timer and draws no random number. */
export class Watch {
  subject: () => Subject = () => ({ kind: 'plain' });
  database: Database | null = null;
  /** Keys that the subject shows in a way of its own. */
  hidden: RegExp | null = null;
  /** A worker has come to a line, ended one, or suffered something. */
  readonly onMove: (() => void)[] = [];
  private readonly words = new Set<string>();
  private last: Picture | null = null;

  constructor(private readonly scene: Scene) {}

  /** Keys to show even before a command has named them. */
  expect(...keys: string[]): void {
    for (const key of keys) this.words.add(key);
  }

  hear(words: readonly string[]): void {
    for (const word of words.slice(1, WORDS)) {
      if (word.length > LONGEST_KEY || this.hidden?.test(word)) continue;
      this.words.delete(word);
      this.words.add(word);
      if (this.words.size > KEPT_WORDS) this.words.delete(this.words.values().next().value!);
    }
  }

  moved(): void {
    for (const listener of this.onMove) listener();
  }

  /** Keys go on expiring, but the picture stays as the lab ended. */
  freeze(): void {
    this.last = this.picture();
  }

  picture(): Picture {
    if (this.last) return this.last;
    const server = this.scene.ground.server(this.scene.primary);
    const keys: Picture['keys'] = [];
    for (const word of [...this.words].sort()) {
      const sight = sightOf(server, word);
      if (sight && keys.push(sight) === MOST_KEYS) break;
    }
    return { subject: this.subject(), up: server !== null, keys, database: this.database?.sight() ?? null };
  }
}
