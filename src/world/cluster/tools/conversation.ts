/**
 * A tool is a generator. It yields what it wants of the network, one thing at a time as `redis-cli` does, and is
 * resumed with what came of it. It knows the cluster only by the replies to its commands.
 */
import { bytes } from '../../../engine/data/bytes';
import { show } from '../../../engine/data/display';
import type { Random } from '../../../engine/machine/random';
import type { Reply } from '../../../engine/protocol/reply';
import type { Request } from '../../clients/connection';
import type { Localized } from '../../common/localized';
import type { ToolCall } from './call';
import type { Screen } from './screen';

export type Want =
  /** `micros`: how long it may take on top of the usual. */
  { kind: 'send'; port: number; request: Request; micros?: number } | { kind: 'sleep'; micros: number };

/** `lost` has the system's words for why a connection failed. */
export type Heard = Reply | { type: 'lost'; text: string };

export type Conversation<Result = void> = Generator<Want, Result, Heard>;

export interface Tool {
  call: ToolCall;
  screen: Screen;
  random: Random;
}

/** Ends the tool with a non-zero status. Its message is `redis-cli`'s, and `advice` is Redscope's. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly advice: Localized | null = null,
  ) {
    super(message);
  }
}

interface Addressee {
  port: number;
}

type Word = string | number;

export const address = ({ port }: Addressee): string => `127.0.0.1:${port}`;
export const requestOf = (words: readonly Word[]): Request => words.map((word) => bytes(String(word)));
export const failed = (heard: Heard): boolean => heard.type === 'error' || heard.type === 'lost';
export const textOf = (heard: Heard): string => ('text' in heard ? heard.text : '');
export const numberOf = (heard: Heard): number => (heard.type === 'integer' ? Number(heard.value) : 0);
export const itemsOf = (heard: Heard | undefined): Reply[] => (heard && 'items' in heard ? heard.items : []);

export function complaint(node: Addressee, heard: Heard): string {
  if (heard.type === 'lost') return `Could not connect to Redis at ${address(node)}: ${heard.text}`;
  return `Node ${address(node)} replied with error:\n${show(bytes(textOf(heard)))}`;
}

/** Whatever comes of it. */
export function* ask({ port }: Addressee, words: readonly Word[]): Conversation<Heard> {
  return yield { kind: 'send', port, request: requestOf(words) };
}

/** The tool ends unless this succeeds. */
export function* demand(node: Addressee, words: readonly Word[]): Conversation<Heard> {
  const heard = yield* ask(node, words);
  if (failed(heard)) throw new Failure(complaint(node, heard));
  return heard;
}

export function* sleep(micros: number): Conversation {
  if (micros > 0) yield { kind: 'sleep', micros };
}
