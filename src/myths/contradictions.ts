/** Which claims a reply in the console has just contradicted. It loads without the claims themselves. */
import type { Entry, KeyRef, NodeStatus, Status, ValueFrame } from '../world/api';

interface Exchange {
  line: string;
  /** As it was printed. */
  reply: string;
}

interface Heard extends Exchange {
  /** The newest first. */
  earlier: Exchange[];
  /** The node that the line was sent to. */
  node?: NodeStatus;
  /** What an `OBJECT ENCODING` was about. */
  value?: ValueFrame;
}

type Rule = (heard: Heard) => boolean | undefined;

const LOOK_BACK = 20;
const LONGEST_LINE = 300;

const answers =
  (line: RegExp, reply: RegExp) =>
  (heard: Exchange): boolean =>
    line.test(heard.line) && reply.test(heard.reply);
const setting = (name: string, value: string): Rule =>
  answers(/^config get /i, new RegExp(`"${name}"(\\n *\\d+\\)| =>) "${value}`));
const either =
  (...rules: Rule[]): Rule =>
  (heard) =>
    rules.some((rule) => rule(heard));
const after =
  (before: (earlier: Exchange, heard: Heard) => boolean, rule: Rule): Rule =>
  (heard) =>
    rule(heard) && heard.earlier.some((earlier) => before(earlier, heard));

const words = ({ line }: Exchange): string[] => line.split(/ +/);
const field = ({ reply }: Exchange, name: string): number =>
  Number(new RegExp(`${name}(?::|"\\n *\\d+\\) ")(\\d+)`).exec(reply)?.[1]);
const onSameKey = (command: RegExp) => (earlier: Exchange, heard: Exchange) =>
  command.test(earlier.line) && words(earlier)[1] === words(heard)[1];

const SOME = /^\(integer\) [1-9]/;
const NONE = /^\(integer\) 0$/;

/** The more particular come first. */
const RULES: Record<string, Rule> = {
  'hash-limit': either(
    ({ value }) => value?.type === 'hash' && value.encoding !== 'hashtable' && value.length > 128,
    setting('hash-max-(listpack|ziplist)-entries', '512"'),
  ),
  ziplist: ({ value }) => value?.encoding === 'listpack' && ['hash', 'zset'].includes(value.type),
  'linked-list': ({ value }) => value?.type === 'list' && ['quicklist', 'listpack'].includes(value.encoding),
  intset: ({ value }) => value?.encoding === 'intset' && value.length < 512,
  'sds-header': answers(/^debug structsize/i, /sdshdr8/),
  // About the length of a short sentence.
  raw: ({ value }) => value?.encoding === 'embstr' && value.length >= 16,
  'string-size': either(
    answers(/^(setrange|append) /i, /exceeds maximum allowed size/),
    setting('proto-max-bulk-len', '536870912"'),
  ),
  geo: after(onSameKey(/^geoadd /i), answers(/^z(score|(rev)?range) /i, /\b\d{14,16}\b/)),
  'six-policies': either(
    answers(/^config /i, /(allkeys|volatile)-lfu/),
    answers(/^config set .*-lfu\b/i, /^OK$/),
  ),
  'full-server': (heard) =>
    answers(/^(del|unlink) /i, SOME)(heard) && heard.earlier[0]?.reply.startsWith('(error) OOM'),
  unlink: after(answers(/^unlink /i, SOME), ({ reply }) =>
    /lazyfree_pending_objects:0\s+lazyfreed_objects:0/.test(reply),
  ),
  bigkeys: answers(/^:bigkeys/i, /Biggest .* found/),
  'rewrite-buffer': setting('appenddirname', ''),
  'save-rules': setting('save', '3600 1 300 100 '),
  restore: (heard) =>
    answers(/^(dbsize|keys \*)$/i, /^\((integer\) 0|empty array\))$/)(heard) &&
    /^:restart .*--appendonly yes/i.test(heard.earlier[0]?.line ?? '') &&
    heard.earlier.some(({ line }) => /^(bg)?save$/i.test(line)),
  'full-sync': setting('repl-diskless-sync', 'yes'),
  backlog: (heard) => field(heard, 'repl_backlog_histlen') > field(heard, 'repl_backlog_size'),
  odown: (heard) =>
    answers(/sentinel master/i, /o_down/)(heard) &&
    2 * field(heard, '"quorum') <= field(heard, 'num-other-sentinels') + 1,
  'sentinel-proxy': (heard) =>
    heard.node?.role === 'sentinel' && answers(/^(get|set|del|incr|keys|hset) /i, /unknown command/)(heard),
  'slot-numbers': answers(/^cluster keyslot "?(user:1|user:1001|product:1)"?$/i, /^\(integer\)/),
  'slot-mask': answers(/^cluster keyslot /i, SOME),
  'cluster-reads': (heard) =>
    heard.node?.role === 'replica' && answers(/^(m|h)?get /i, /MOVED |Redirected to slot/)(heard),
  'multi-key': (heard) =>
    heard.node?.kind === 'cluster' &&
    answers(/^(mget \S+|mset \S+ \S+) \S/i, /^(OK$|1\) )/m)(heard) &&
    !heard.line.includes('"'),
  migrate: answers(/^cluster (migrate|setslot)\b/i, /nknown subcommand|Invalid CLUSTER SETSLOT action/),
  incr: after(onSameKey(/^set \S+ "\d+"$/i), answers(/^incr /i, SOME)),
  subscribe: after(
    ({ line }, heard) => {
      const prefix = /^subscribe (\S*)\*$/i.exec(line)?.[1];
      return prefix !== undefined && words(heard)[1]!.startsWith(prefix);
    },
    answers(/^publish /i, NONE),
  ),
  'io-threads': answers(/^config set io-threads /i, /immutable|Unsupported CONFIG parameter/),
  comments: answers(/^[a-z]([^"']|"[^"]*"|'[^']*')* # +\S/i, /^\((error|integer)\)/),
};

export const CONTRADICTABLE = Object.keys(RULES);

const exchangeOf = ({ input, output }: Entry): Exchange => ({
  line: input.slice(0, LONGEST_LINE),
  reply: output
    .flatMap((item) => (item.kind === 'reply' || item.kind === 'error' ? item.text : []))
    .join('\n'),
});

type ValueOf = (key: KeyRef) => Promise<ValueFrame | null | undefined>;

async function valueAsked({ line, reply }: Exchange, db: number, valueOf: ValueOf): Promise<Heard['value']> {
  const name = /^object encoding +"?([^"\\]{1,200})"?$/i.exec(line)?.[1];
  if (!name) return undefined;
  const key = String.fromCharCode(...new TextEncoder().encode(name)) as KeyRef['key'];
  const value = await valueOf({ db, key });
  // Later lines of a paste may have changed it since.
  return value && reply === `"${value.encoding}"` ? value : undefined;
}

/** The ids of the claims that `entries[index]` contradicts. */
export async function contradicted(
  entries: Entry[],
  index: number,
  { nodes }: Status,
  valueOf: ValueOf,
): Promise<string[]> {
  const entry = entries[index]!;
  const [, port, db = 0] = /:(\d+)(?:\[(\d+)\])?/.exec(entry.prompt) ?? [];
  const exchange = exchangeOf(entry);
  const [, other, sent] = /^:on (?:-c )?(\d+) (.*)/.exec(exchange.line) ?? [];
  const heard: Heard = {
    ...exchange,
    line: sent ?? exchange.line,
    earlier: entries
      .slice(Math.max(0, index - LOOK_BACK), index)
      .filter(({ line }) => line !== null)
      .map(exchangeOf)
      .reverse(),
    node: nodes.find((node) => node.port === Number(other ?? port)),
    value: await valueAsked(exchange, Number(db), valueOf),
  };
  return CONTRADICTABLE.filter((id) => RULES[id]!(heard));
}
