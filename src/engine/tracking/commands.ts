import { SYNTAX_ERROR, cString, error, int64, keyword, wordOf } from '../commands/arguments';
import { type Bytes, EMPTY, detach } from '../data/bytes';
import type { Call, Handlers } from '../server/call';
import { weighPrefixes } from './broadcast';
import type { TrackingMode } from './steps';
import { Tracking, type TrackingOptions } from './tracking';

const FLAGS = ['bcast', 'optin', 'optout', 'noloop'];
const RESTART = 'before disabling tracking for this client, and then re-enabling it with a different mode.';

interface Asked {
  flags: Set<string>;
  redirect: number;
  prefixes: Bytes[];
}

function readAsked({ args, server }: Call): Asked {
  const asked: Asked = { flags: new Set(), redirect: 0, prefixes: [] };
  for (let at = 3; at < args.length; at++) {
    const word = wordOf(args[at]!);
    if (FLAGS.includes(word)) asked.flags.add(word);
    else if (at + 1 === args.length) throw SYNTAX_ERROR;
    else if (word === 'prefix') asked.prefixes.push(detach(args[++at]!));
    else if (word !== 'redirect') throw SYNTAX_ERROR;
    else if (asked.redirect !== 0) throw error('A client can only redirect to a single other client');
    else if (!server.clients.all.has((asked.redirect = Number(int64(args[++at]!)))))
      throw error('The client ID you want redirect to does not exist');
  }
  return asked;
}

function modeOf({ flags, prefixes }: Asked, before: TrackingMode | undefined): TrackingMode {
  const [bcast, optin, optout] = FLAGS.map((flag) => flags.has(flag));
  if (!bcast && prefixes.length > 0) throw error('PREFIX option requires BCAST mode to be enabled');
  if (before && (before === 'bcast') !== bcast) throw error(`You can't switch BCAST mode on/off ${RESTART}`);
  if (bcast && (optin || optout)) throw error('OPTIN and OPTOUT are not compatible with BCAST');
  if (optin && optout) throw error("You can't specify both OPTIN mode and OPTOUT mode");
  if ((optin && before === 'optout') || (optout && before === 'optin'))
    throw error(`You can't switch OPTIN/OPTOUT mode ${RESTART}`);
  return bcast ? 'bcast' : optin ? 'optin' : optout ? 'optout' : 'reads';
}

function refuseOverlap(given: Bytes[], known: Bytes[]): void {
  const overlap = (a: Bytes, b: Bytes): boolean => a.startsWith(b) || b.startsWith(a);
  // In order, a prefix of any other is a prefix of the next. That spares a search of every pair.
  const sorted = [...given, ...known].sort();
  if (!sorted.some((prefix, at) => at > 0 && prefix.startsWith(sorted[at - 1]!))) return;
  given.forEach((prefix, at) => {
    const old = known.find((other) => overlap(prefix, other));
    const other = old ?? given.find((later, index) => index > at && overlap(prefix, later));
    if (other === undefined) return;
    const which = old === undefined ? 'another provided' : 'an existing';
    throw error(
      `Prefix '${cString(prefix)}' overlaps with ${which} prefix '${cString(other)}'. Prefixes for a single client must not overlap.`,
    );
  });
}

function flagsOf(options: TrackingOptions | null): string[] {
  if (!options) return ['off'];
  const { mode, caching, noLoop, broken } = options;
  const flags = [
    'on',
    mode !== 'reads' && mode,
    caching && mode === 'optin' && 'caching-yes',
    caching && mode === 'optout' && 'caching-no',
    noLoop && 'noloop',
    broken && 'broken_redirect',
  ];
  return flags.filter((flag) => flag !== false);
}

export const trackingCommands: Handlers = {
  'client|tracking': (call) => {
    const { args, client, reply, server } = call;
    const asked = readAsked(call);
    const before = client.tracking;
    if (keyword(args[2]!, 'on', 'off') === 'off') {
      server.tracking?.disable(client);
      return reply.ok();
    }
    const mode = modeOf(asked, before?.mode);
    const known = before?.prefixes ?? [];
    refuseOverlap(asked.prefixes, known);
    const added = mode === 'bcast' && asked.prefixes.length === 0 ? [EMPTY] : asked.prefixes;
    const prefixes = [...new Set([...known, ...added])].sort();
    const tracking = (server.tracking ??= new Tracking(server));
    tracking.admit(client);
    tracking.enable(client, {
      mode,
      redirect: asked.redirect,
      broken: false,
      noLoop: asked.flags.has('noloop'),
      caching: before?.caching ?? false,
      prefixes,
      prefixBytes: weighPrefixes(prefixes),
    });
    reply.ok();
  },

  'client|caching': ({ args, client: { tracking }, reply }) => {
    if (!tracking)
      throw error(
        'CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
      );
    const word = keyword(args[2]!, 'yes', 'no');
    const mode = word === 'yes' ? 'optin' : 'optout';
    if (tracking.mode !== mode)
      throw error(
        `CLIENT CACHING ${word.toUpperCase()} is only valid when tracking is enabled in ${mode.toUpperCase()} mode.`,
      );
    tracking.caching = true;
    reply.ok();
  },

  'client|getredir': ({ client, reply }) => reply.integer(client.tracking?.redirect ?? -1),

  'client|trackinginfo': ({ client: { tracking }, reply }) => {
    const flags = flagsOf(tracking);
    reply.map(3);
    reply.bulk('flags');
    reply.set(flags.length);
    for (const flag of flags) reply.bulk(flag);
    reply.bulk('redirect');
    reply.integer(tracking?.redirect ?? -1);
    reply.bulk('prefixes');
    reply.bulks(tracking?.prefixes ?? []);
  },
};
