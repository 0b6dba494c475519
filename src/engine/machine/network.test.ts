import { describe, expect, it } from 'vitest';
import { Clock } from './clock';
import { Network } from './network';

function pair() {
  const clock = new Clock(0);
  const network = new Network(clock);
  network.links.setAll({ delay: 1000 });
  const heard = [];
  const note = (text) => heard.push(`${clock.now / 1000} ${text}`);
  const serve = () => {
    const station = network.station('1');
    station.listen(1, (socket) => {
      station.socket = socket;
      socket.onData = (data) => note(`server ${data.slice(0, 9)}`);
      socket.onClose = () => note('server closed');
    });
    return station;
  };
  const server = serve();
  const client = network.station('app');
  const dial = (...host) => {
    const socket = client.dial(1, 'test', ...host);
    socket.onOpen = () => note('open');
    socket.onFail = note;
    socket.onData = (data) => note(`client ${data}`);
    socket.onClose = (abrupt) => note(abrupt ? 'reset' : 'closed');
    return socket;
  };
  const wait = (millis) => clock.runUntil(clock.now + millis * 1000);
  const opened = () => {
    const socket = dial();
    wait(10);
    heard.length = 0;
    return socket;
  };
  return { links: network.links, heard, server, client, serve, dial, wait, opened };
}

describe('a connection', () => {
  it('takes a round trip to open, and then sends what had waited', () => {
    const { dial, wait, heard } = pair();
    dial().send('a');
    wait(10);
    expect(heard).toEqual(['2 open', '3 server a']);
  });

  it('is closed by a kill, and the next is refused', () => {
    const { opened, dial, server, wait, heard } = pair();
    opened();
    server.kill();
    dial();
    wait(10);
    expect(heard).toEqual(['11 closed', '12 Connection refused']);
  });

  it('hears nothing of a power cut until it sends to the machine that is back', () => {
    const { opened, server, serve, wait, heard } = pair();
    const socket = opened();
    server.cutPower();
    socket.send('a');
    wait(90);
    expect(heard).toEqual([]);
    serve();
    wait(10);
    expect(heard).toEqual(['102 reset']);
  });

  it('keeps its order over a cut, which may be one way', () => {
    const { opened, links, server, wait, heard } = pair();
    const socket = opened();
    links.cut('app', '1');
    socket.send('a');
    server.socket.send('x');
    wait(9.5);
    socket.send('b');
    socket.close();
    wait(0.5);
    links.mendAll();
    wait(10);
    expect(heard).toEqual(['11 client x', '21 server a', '21 server b', '21 server closed']);
  });

  it('loses what a cut had held back when the sender loses its power', () => {
    const { opened, links, client, wait, heard } = pair();
    const socket = opened();
    links.cut('app', '1');
    socket.send('a');
    wait(10);
    client.cutPower();
    links.mendAll();
    wait(10);
    expect(heard).toEqual([]);
  });

  it('gives up on silence, and at once on another host', () => {
    const { dial, links, wait, heard } = pair();
    links.cut('1', 'app');
    dial();
    dial('10.0.0.1');
    wait(200_000);
    expect(heard).toEqual(['0 No route to host', '127001 Connection timed out', '127002 server closed']);
  });

  it('is accepted for a paused process, which hears it all on waking', () => {
    const { dial, server, wait, heard } = pair();
    server.pause();
    server.at(5000, () => heard.push('timer'));
    dial().send('a');
    wait(50);
    server.resume();
    expect(heard).toEqual(['2 open', '50 server a', 'timer']);
  });

  it('shares the bandwidth of its link, and pushes back', () => {
    const { opened, links, wait, heard } = pair();
    const socket = opened();
    socket.onDrain = () => heard.push('room');
    links.set('app', '1', { bytesPerSecond: 1e6 });
    socket.send('a'.repeat(200_000));
    socket.send('b'.repeat(200_000));
    expect(socket.unsent).toBe(400_000 - 256 * 1024);
    wait(500);
    expect(heard).toEqual(['211 server aaaaaaaaa', 'room', '411 server bbbbbbbbb']);
    expect(socket.unsent).toBe(0);
  });
});
