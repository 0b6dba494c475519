import type { Actor, Script } from '../network/actor';
import type { Logbook } from './logbook';
import type { Conversation, Heard, Want } from './tools/conversation';

/** `redis-cli` has no time-out. Its TCP keepalive notices a silent machine after about this long. */
const PATIENCE = 30_000_000;

const REASONS = {
  refused: 'Connection refused',
  closed: 'Server closed the connection',
  timeout: 'Connection timed out',
};

/** One `redis-cli --cluster` process, on a machine of the simulated network. */
export class ToolRun {
  done = false;
  /** Whether it exited with status 0. */
  succeeded = false;
  /** A port on which nothing listened. */
  refusedBy: number | null = null;

  constructor(
    private readonly actor: Actor,
    private readonly conversation: Conversation<boolean>,
    private readonly logbook: Logbook | null,
    private readonly onExit: () => void,
  ) {}

  start(): void {
    this.actor.run(this.converse());
  }

  /** As Ctrl-C would. */
  stop(): void {
    if (this.done) return;
    // Lets it print the line that it was in the middle of.
    this.conversation.return(false);
    this.exit(false);
  }

  private *converse(): Script {
    let step = this.conversation.next();
    while (!step.done) step = this.conversation.next(yield* this.fulfil(step.value));
    this.exit(step.value);
  }

  private *fulfil(want: Want): Script<Heard> {
    const { actor } = this;
    if (want.kind === 'sleep') {
      yield* actor.sleep(want.micros);
      return { type: 'nil' };
    }
    const { port, request, micros = 0 } = want;
    const sentAt = actor.now;
    const result = yield* actor.ask(port, request, PATIENCE + micros);
    const why = result.type === 'failure' && (actor.now - sentAt >= PATIENCE ? 'timeout' : result.why);
    if (why === 'refused') this.refusedBy = port;
    const heard: Heard =
      result.type === 'failure' ? { type: 'lost', text: REASONS[why || result.why] } : result;
    this.logbook?.note(actor.now, port, request, heard);
    return heard;
  }

  private exit(succeeded: boolean): void {
    this.done = true;
    this.succeeded = succeeded;
    if (this.logbook) this.logbook.record.running = false;
    this.actor.station.kill();
    this.onExit();
  }
}
