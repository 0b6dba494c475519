import type { Printout } from '../../console/printout';
import type { Localized } from '../../common/localized';
import { TOOLS } from './messages';

export type Paper = Pick<Printout, 'say' | 'remark'>;

/** How many lines of a list of slots are printed before the rest is counted. */
const LISTED = 8;
const MARKS = 50;

/** A tool's standard output. A line for each of a thousand slots would push all else out of the console. */
export class Screen {
  private listed = 0;
  private lastListed = '';
  private explained = false;

  constructor(
    private readonly paper: Paper,
    private readonly verbose: boolean,
  ) {}

  print(text: string, kind: 'reply' | 'error' = 'reply'): void {
    this.endList();
    for (const line of text.split('\n')) this.paper.say(line, kind);
  }

  warn(text: string): void {
    this.print(text, 'error');
  }

  /** One of many lines that are alike. */
  list(line: string): void {
    if (this.verbose || ++this.listed <= LISTED) this.paper.say(line);
    else this.lastListed = line;
  }

  /** One mark for each key or slot. */
  tally(mark: string, count: number): string {
    return this.verbose || count <= MARKS ? mark.repeat(count) : `${mark.repeat(MARKS)} (+${count - MARKS})`;
  }

  advise(text: Localized): void {
    this.paper.remark(text);
  }

  endList(): void {
    const omitted = this.listed - LISTED - 1;
    this.listed = 0;
    if (omitted > 0) this.paper.say(`${/^ */.exec(this.lastListed)![0]}… (+${omitted})`);
    if (omitted >= 0) this.paper.say(this.lastListed);
    if (omitted <= 0 || this.explained) return;
    this.explained = true;
    this.advise(TOOLS.folded);
  }
}
