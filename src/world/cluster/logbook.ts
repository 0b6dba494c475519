/** The commands of one tool, each with the slot that it left behind, so that a migration can be stepped. */
import { keySlot, SLOTS } from '../../engine/cluster/key-slot';
import { foldCase } from '../../engine/data/bytes';
import { slotState } from '../../engine/inspect/cluster-frame';
import type { Request } from '../clients/connection';
import type { ToolRecord, ToolStep } from './api';
import { briefReply, briefRequest, frameSlot, type Servers } from './look';
import { failed, type Heard, itemsOf, textOf } from './tools/conversation';

/** Beyond this many, steps are dropped from the middle. */
const MAX_STEPS = 600;
/** Slots without keys all move alike, so only the first few, and the latest, are kept. */
const EMPTY_SLOTS = 2;

const STATES = ['importing', 'migrating', 'node', 'stable'] as const;

type Subject = Pick<ToolStep, 'kind' | 'keys'> & { slot: number };

/** Null unless the command is part of moving a slot. */
export function subjectOf(request: Request, heard: Heard): Subject | null {
  const [name, sub, number, state] = request.slice(0, 4).map(foldCase);
  if (name === 'migrate') {
    const listed = request.findIndex((word, at) => at > 5 && foldCase(word) === 'keys');
    const keys = listed < 0 ? request.slice(3, 4) : request.slice(listed + 1);
    if (keys[0] === undefined) return null;
    return { kind: 'migrate', slot: keySlot(keys[0]), keys: textOf(heard) === 'OK' ? keys.length : 0 };
  }
  const slot = Number(number);
  if (name !== 'cluster' || !/^\d+$/.test(number ?? '') || slot >= SLOTS) return null;
  if (sub === 'getkeysinslot') return { kind: 'list', slot, keys: itemsOf(heard).length };
  const kind = STATES.find((each) => sub === 'setslot' && each === state);
  return kind ? { kind, slot, keys: 0 } : null;
}

function peerOf(servers: Servers, port: number, { kind, slot }: Subject): number | null {
  const server = servers().get(port);
  const state = server && slotState(server, slot);
  return (kind === 'node' ? state?.owner : (state?.migratingTo ?? state?.importingFrom)) ?? null;
}

export class Logbook {
  readonly record: ToolRecord;
  private count = 0;
  private emptySlots = 0;
  /** The steps of the slot in hand, which are the last of the record. */
  private current: ToolStep[] = [];

  constructor(
    id: number,
    tool: string | null,
    private readonly servers: Servers,
  ) {
    this.record = { id, tool, running: tool !== null, steps: [] };
  }

  note(at: number, port: number, request: Request, heard: Heard): void {
    const { steps } = this.record;
    const subject = subjectOf(request, heard);
    const skipped = subject && subject.slot !== this.current[0]?.slot?.slot ? this.leaveSlot() : 0;
    const earlier = this.current.at(-1)?.slot?.holders.map((holder) => holder.port) ?? [];
    const step: ToolStep = {
      id: ++this.count,
      at,
      port,
      kind: subject?.kind ?? 'other',
      command: briefRequest(request),
      reply: briefReply(heard),
      failed: failed(heard),
      peer: subject && peerOf(this.servers, port, subject),
      keys: subject?.keys ?? 0,
      slot: subject && frameSlot(this.servers, subject.slot, earlier),
      skipped,
    };
    if (subject) this.current.push(step);
    else this.current = [];
    if (steps.push(step) <= MAX_STEPS) return;
    const [dropped] = steps.splice(MAX_STEPS / 2, 1);
    steps[MAX_STEPS / 2]!.skipped += dropped!.skipped + 1;
  }

  /** Returns how many commands the next step follows that are not in the record. */
  private leaveSlot(): number {
    const finished = this.current.splice(0);
    const dull = finished.length > 0 && finished.every((step) => step.keys === 0 && !step.failed);
    if (!dull || ++this.emptySlots <= EMPTY_SLOTS) return 0;
    const dropped = this.record.steps.splice(-Math.min(finished.length, MAX_STEPS / 2));
    return dropped.reduce((total, { skipped }) => total + skipped + 1, 0);
  }
}
