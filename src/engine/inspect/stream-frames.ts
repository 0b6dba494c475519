/** The frames of a stream. IDs are text, as in `1700000000000-0`. */
import type { StepKind } from '../steps';
import type { Block, ByteField, Gap, Mark, Page } from './frames';

export interface RaxNodeFrame {
  id: string;
  block: Block;
  compressed: boolean;
  /** Those that lead to the window. A gap counts the children of a branch that lead elsewhere. */
  edges: ({ gap?: false; bytes: number[]; to: RaxNodeFrame } | Gap)[];
  /** The master ID of the listpack that it points to, if a key ends here. */
  master: string | null;
  mark?: Mark;
}

export interface StreamEntryFrame {
  gap?: false;
  id: string;
  /** Its place in its node, among tombstones too. */
  index: number;
  /** The first few fields and values, in turn. */
  fields: string[];
  /** Its node holds only its values. */
  sameFields: boolean;
  deleted: boolean;
  /** Whether the frame's `opened` shows its bytes. */
  opened: boolean;
  mark?: Mark;
}

export interface StreamNodeFrame {
  gap?: false;
  master: string;
  index: number;
  block: Block;
  live: number;
  deleted: number;
  /** At most 8, the four around each cursor, and the gaps between them. */
  entries: (StreamEntryFrame | Gap)[];
  /** The groups whose cursor lies in this node, each with the number of the node's entries that it has passed. */
  cursors: { group: string; passed: number; mark?: Mark }[];
  opened: boolean;
  mark?: Mark;
}

export interface PendingFrame {
  gap?: false;
  id: string;
  consumer: string;
  deliveries: number;
  idleMs: number;
  mark?: Mark;
}

export interface GroupFrame {
  gap?: false;
  name: string;
  /** The name as it is typed in a command, unless it is too long. */
  argument: string | null;
  lastId: string;
  lag: number | null;
  consumers: number;
  pendingCount: number;
  /** At most 6. */
  pending: (PendingFrame | Gap)[];
  /** The records of all those entries in the frame's nodes that are pending. */
  held: PendingFrame[];
  mark?: Mark;
}

export type StreamElement =
  'live' | 'deleted' | 'fields' | 'field' | 'zero' | 'flags' | 'ms' | 'sequence' | 'value' | 'elements';

/** The first listpack elements of a master entry or an entry, with what each is to the stream. */
export type StreamBytes = ((ByteField & { element: StreamElement }) | Gap)[];

export interface StreamFrame {
  part: 'stream';
  /** The step in hand, and the ID that it is about. */
  step?: { kind: StepKind; id: string | null };
  length: number;
  block: Block;
  lastId: string;
  treeNodes: number;
  /** The part of the radix tree that leads to `nodes`. */
  tree: RaxNodeFrame;
  /** At most 3. */
  nodes: (StreamNodeFrame | Gap)[];
  /** At most 3. */
  groups: (GroupFrame | Gap)[];
  /** The bytes of the node in hand: its master entry, and one entry unless it has none yet. */
  opened?: { master: StreamBytes; entry?: { id: string; bytes: StreamBytes } };
  /** In nodes. The second offset of a query picks the node to open, and the third its entry. */
  page: Page;
}
