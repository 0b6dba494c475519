import { expect, test } from 'vitest';
import { Pacer } from '../../common/pacer';
import { openLesson } from '../open';

const open = (head, body) =>
  openLesson(`---\ntitle: T\n${head}\n---\n${body}`, new Pacer({ now: () => 0, pause: async () => {} }));
const block = (name, ...lines) => ['```' + name, ...lines, '```\n'].join('\n');

test('a lesson asks about nodes, beliefs, events and the ledger, and shows a past event', async () => {
  const opened = await open(
    'topology: Sentinel\nredis: "7.2"',
    block('setup', ':app', ':wait 1s', ':crash', ':wait 10s') +
      block('show', 'view: sentinel', 'node: 26380', 'event: sentinel.odown') +
      block(
        'assert',
        'node 6379 state = down',
        'node 26379 sentinel.masters.0.port = event sentinel.selected port',
        'ledger target = event 26381/sentinel.switch#-1 to',
        'event sentinel.sdown at > 5000',
        'count events sentinel.switch = 3',
        'on 26379 info redis_mode = sentinel',
        'on 6380 ask GET order:1 = 1',
        'on 6380 key order:1 != node',
        'network usual.delay = 20000',
      ),
  );
  expect(opened.problems).toBeUndefined();
  expect(opened.lesson.run.header).toMatchObject({ topology: 'sentinel', profile: { release: '7.2.6' } });
  expect(opened.lesson.pages[0].show).toMatchObject({ view: 'sentinel', node: 26380 });
  expect(opened.lesson.pages[0].show.at).toBeGreaterThan(5e6);
});

test.each([
  ['topology: ring', '', /ring.*single/],
  ['topology: cluster\ndate: 1970-01-01', '', /first minute of 1970/],
  ['redis: 5', '', /6\.2/],
  ['', '{{node 6380 role}}', /no node on port 6380/],
  ['', '{{ledger lost}}', /until :app has run/],
  ['', '{{slot 1 holders}}', /topology: cluster/],
  ['', '{{event repl.full at}}', /No event/],
])('%s %s is a problem', async (head, text, message) => {
  expect((await open(head, `Text. ${text}`)).problems[0].message.en).toMatch(message);
});
