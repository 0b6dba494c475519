/** What the lines that act on machines have in common. */
import { bytes } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';
import type { Site } from '../../engine/machine/links';
import type { Station } from '../../engine/machine/station';
import { ReplyError } from '../../engine/protocol/error';
import { Config } from '../../engine/server/config/config';
import { beyondLimit, MAX_DATABASES } from '../../engine/server/limits';
import { OPERATOR } from '../console/operator-messages';
import type { Localized } from '../common/localized';
import type { Node, Settings } from './node';
import type { World } from './world';

/** A line that is refused has changed nothing. */
export interface Refused {
  refused: Localized;
}

export type Operated = { notes: Localized[] } | Refused;

/** All that a line can name: ports, hosts and applications. */
export function targetNames({ nodes, stations }: World): string[] {
  const all = [...nodes.values()].sort((a, b) => a.port - b.port);
  return [
    ...new Set([
      ...all.map(({ site }) => site),
      ...all.flatMap(({ group }) => group ?? []),
      ...stations.keys(),
    ]),
  ];
}

/** A host stands for its nodes. The application can be named before it runs. */
export function resolveTargets(world: World, targets: readonly string[]): Site[] | Refused {
  const known = targetNames(world);
  const unknown = targets.find((target) => target !== 'app' && !known.includes(target));
  if (unknown !== undefined) return { refused: OPERATOR.noSuchTarget(unknown, known) };
  const sites = targets.flatMap((target) => {
    const hosted = [...world.nodes.values()].filter(({ group }) => group === target);
    return hosted.length > 0 ? hosted.map(({ site }) => site) : target;
  });
  return [...new Set(sites)];
}

/** Its live processes. */
export function stationsAt({ nodes, stations }: World, site: Site): Station[] {
  const node = nodes.get(Number(site));
  return (node ? [node.server.machine.station] : (stations.get(site) ?? [])).filter(({ alive }) => alive);
}

/** Why a server of this node's version would not start on these settings, if it would not. */
export function settingsProblem(settings: Settings, { host, server }: Node): Localized | null {
  const checkUser = host.userCheck();
  try {
    const others = settings.filter(([name, value]) => {
      if (!/^user$/i.test(name)) return true;
      const fault = checkUser(value);
      if (fault) throw new ReplyError(`ERR Bad setting 'user' - ${fault}`);
      return false;
    });
    if (new Config(others, server.machine.profile.parts.settings).values.databases > MAX_DATABASES)
      throw beyondLimit(`${MAX_DATABASES} databases`);
    return null;
  } catch (thrown) {
    if (!(thrown instanceof ReplyError)) throw thrown;
    return OPERATOR.badSetting(show(bytes(thrown.text.replace(/^ERR /, '').slice(0, 300))));
  }
}
