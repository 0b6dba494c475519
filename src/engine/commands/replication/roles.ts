/** The commands with which people direct replication, and ask about it. */
import { detach } from '../../data/bytes';
import { type Plan, isAt } from '../../replication/failover';
import type { Call, Handlers } from '../../server/call';
import { worldLimitError } from '../../server/limits';
import { cString, deadlineAfter, error, int64, long, readOptions, refuseIf, wordOf } from '../arguments';
import { describeClient } from '../client';
import { fault } from '../../protocol/errors';
import { parseInt64 } from '../../data/integer';

function replicaOf({ args, client, reply, server }: Call): void {
  const { machine, replication } = server;
  const { link } = replication;
  if (server.mode === 'cluster') throw error('REPLICAOF not allowed in cluster mode.');
  if (replication.failover.plan) throw error('REPLICAOF not allowed while failing over.');
  const enabled = (what: string): void =>
    machine.notice(`${what} enabled (user request from '${describeClient(server, client)}')`);
  if (wordOf(args[1]!) === 'no' && wordOf(args[2]!) === 'one') {
    replication.promote();
    if (link) enabled('MASTER MODE');
    return reply.ok();
  }
  if (client.replica || client.monitoring) throw error('Command is not valid when client is a replica.');
  const ip = detach(cString(args[1]!));
  const port = Number(parseInt64(args[2]!) ?? -1);
  if (port < 0 || port > 65535) throw fault('masterPort');
  if (link && isAt({ ip: link.host, port: link.port }, { ip, port })) {
    machine.notice(
      'REPLICAOF would result into synchronization with the master we are already connected with. ' +
        'No operation performed.',
    );
    return reply.status('OK Already connected to specified master');
  }
  if (machine.budget?.mayCopy(machine.station.site, port) === false) throw worldLimitError();
  replication.follow(port, ip);
  enabled(`REPLICAOF ${ip}:${port}`);
  reply.ok();
}

function role({ reply, server: { replication } }: Call): void {
  const { link } = replication;
  reply.array(link ? 5 : 3);
  reply.bulk(link ? 'slave' : 'master');
  if (link) {
    reply.bulk(link.host);
    reply.integer(link.port);
    reply.bulk(link.state);
    return reply.integer(link.client ? link.offset : -1);
  }
  const online = [...replication.replicas.all].filter((replica) => replica.online);
  reply.integer(replication.offset);
  reply.array(online.length);
  for (const { acked, greeting } of online) reply.bulks([greeting.ip, String(greeting.port), String(acked)]);
}

function wait(call: Call): void {
  const { args, server } = call;
  if (server.replication.isReplica)
    throw error(
      'WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica is ' +
        'configured to be writable (which is not the default) writes to replicas are just local and are not propagated.',
    );
  const wanted = long(args[1]!);
  const millis = Number(int64(args[2]!, 'timeout is not an integer or out of range'));
  server.replication.waits.start(call, wanted, deadlineAfter(server.now, millis));
}

function readPlan({ args, server }: Call): Plan {
  const plan: Plan = { target: null, deadline: null, force: false };
  readOptions(args, 1, {
    timeout: (text) => {
      refuseIf(plan.deadline !== null);
      if (long(text) <= 0) throw error('FAILOVER timeout must be greater than 0');
      plan.deadline = server.now + long(text);
    },
    to: (ip, port) => {
      refuseIf(plan.target);
      plan.target = { ip: detach(ip), port: long(port) };
    },
    force: () => {
      refuseIf(plan.force);
      plan.force = true;
    },
  });
  return plan;
}

function failover(call: Call): void {
  const { args, reply, server } = call;
  const { failover, isReplica, replicas } = server.replication;
  if (server.mode === 'cluster')
    throw error('FAILOVER not allowed in cluster mode. Use CLUSTER FAILOVER command instead.');
  if (args.length === 2 && wordOf(args[1]!) === 'abort') {
    if (!failover.plan) throw error('No failover in progress.');
    failover.abort('Failover manually aborted');
    return reply.ok();
  }
  const plan = readPlan(call);
  const { deadline, force, target } = plan;
  if (failover.plan) throw error('FAILOVER already in progress.');
  if (isReplica) throw error('FAILOVER is not valid when server is a replica.');
  if (replicas.all.size === 0) throw error('FAILOVER requires connected replicas.');
  if (force && (deadline === null || !target))
    throw error('FAILOVER with force option requires both a timeout and target HOST and IP.');
  if (target) {
    const replica = [...replicas.all].find(({ greeting }) => isAt(greeting, target));
    if (!replica) throw error('FAILOVER target HOST and PORT is not a replica.');
    if (!replica.online) throw error('FAILOVER target replica is not online.');
  }
  failover.start(plan);
  reply.ok();
}

export const roleCommands: Handlers = { replicaof: replicaOf, slaveof: replicaOf, role, wait, failover };
