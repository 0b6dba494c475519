import { Database } from '../kit/database';
import { Inbox } from '../kit/inbox';
import { say } from '../kit/lab';
import type { Task } from '../kit/op';
import { redis } from '../kit/redis';
import type { Scene } from '../kit/scene';

/** The orders, in the database. */
interface Orders {
  create(buyer: string): Task;
  markPaid(buyer: string): Task;
  cancel(buyer: string): Task;
}

const OPENS_MS = 500;
const CROWD = 24;
/** An order has 2 s to be paid. The rest is grace. */
const OVERDUE_MS = 3500;

interface Order {
  buyer: string;
  state: 'unpaid' | 'paid' | 'cancelled';
  overdue?: boolean;
}

type Parts = {
  buy: (buyer: string, orders: Orders) => Task;
  pay?: (buyer: string, orders: Orders) => Task;
  release?: (orders: Orders) => Task;
};

/** Once nobody is in the middle of a sale, every item that has no order should be in the stock. */
function checkStock(scene: Scene, database: Database, unsold: () => number): void {
  let reported = 0;
  let restocking = false;
  const check = (): void => {
    const selling = scene.workers.some(({ name, busy }) => busy && (name !== 'Timer' || restocking));
    if (selling || database.busy || scene.peek('unpaid') || !scene.ground.server(scene.primary)) return;
    const missing = unsold() - Number(scene.peek('stock')?.text ?? 0);
    const detail = say(
      'An item has left the stock, and is in no order.',
      '有一件商品出了库存，却不在任何订单里。',
    );
    for (; reported < missing; reported++) scene.violate('unpaid', null, detail);
  };
  scene.onStep.push((worker, [command], reply) => {
    if (worker === 'Timer' && command)
      restocking = command === 'ZRANGEBYSCORE' ? String(reply) !== '' : command !== 'INCR';
    scene.after(0, check);
  });
  scene.onCrash.push(() => scene.after(0, check));
}

export function* stage(
  scene: Scene,
  code: Parts,
  controls: Record<'stock' | 'twice' | 'unpaid', number>,
): Task {
  const { stock } = controls;
  const { pay, release } = code;
  yield* redis('SET', 'stock', stock);

  const database = new Database(scene, 4, 40);
  const book: Order[] = [];
  const payments = new Inbox<string>();
  const standing = (): Order[] => book.filter(({ state }) => state !== 'cancelled');

  function settle(buyer: string, state: Order['state']): void {
    const order = book.find((other) => other.buyer === buyer && other.state === 'unpaid');
    if (!order) return void book.push({ buyer, state });
    order.state = state;
    if (state === 'paid') scene.count('paid');
  }

  function create(buyer: string, worker: string, asked: boolean): void {
    const earlier = book.find((other) => other.buyer === buyer);
    // The cancellation got here first.
    if (earlier?.state === 'cancelled') return;
    const order: Order = { buyer, state: 'unpaid' };
    book.push(order);
    scene.count('orders');
    if (asked) scene.credit('orders');
    const sold = standing().length;
    if (sold > stock)
      scene.violate(
        'oversold',
        worker,
        say(`${sold} orders for a stock of ${stock}.`, `库存 ${stock} 件，却有 ${sold} 张订单。`),
      );
    if (earlier)
      scene.violate('duplicate', worker, say(`${buyer} has a second order.`, `${buyer} 下了第二张订单。`));

    const dice = scene.dice(`payment ${buyer}`);
    if (!dice.chance(controls.unpaid))
      scene.after(dice.between(300, 1500), () => (pay ? payments.push(buyer) : settle(buyer, 'paid')));
    scene.after(OVERDUE_MS, () => {
      if (order.state !== 'unpaid') return;
      order.overdue = true;
      scene.violate(
        'unpaid',
        null,
        say(`${buyer} never paid, and still holds an item.`, `${buyer} 一直没付款，却还占着一件库存。`),
      );
    });
  }

  /** Only an order for the `clicker` is work done right. */
  const ordersOf = (worker: string, clicker?: string): Orders => ({
    create: (buyer) =>
      database.query(`INSERT order ${buyer}`, () => create(buyer, worker, buyer === clicker)),
    markPaid: (buyer) => database.query(`UPDATE order ${buyer} paid`, () => settle(buyer, 'paid')),
    cancel: (buyer) => database.query(`UPDATE order ${buyer} cancelled`, () => settle(buyer, 'cancelled')),
  });

  let buyers = 0;
  let clickedTwice = true;
  const nextClick = (): string => {
    clickedTwice = !clickedTwice && scene.dice('clicks').chance(controls.twice);
    return `user${clickedTwice ? buyers : ++buyers}`;
  };
  const clicks = new Inbox('', nextClick);
  if (!scene.byHand) {
    scene.after(OPENS_MS, () => {
      for (let count = 0; count < CROWD; count++) clicks.push(nextClick());
      scene.repeat(scene.rate(4), () => clicks.push(nextClick()));
    });
  }
  scene.quietMs = 2000;
  scene.onStep.push((_, [command], reply) => command === 'EXEC' && reply === null && scene.count('retries'));

  checkStock(scene, database, () => stock - standing().length);

  scene.hire(scene.byHand ? 2 : 6, {
    *job(name) {
      const buyer = yield* clicks.job();
      yield* code.buy(buyer, ordersOf(name, buyer));
    },
    hazards: [{ mishap: 'stall', percent: 90, ms: [20, 120] }],
  });
  if (pay && release) {
    scene.hire(['Till'], {
      *job(name) {
        yield* pay(yield* payments.job(), ordersOf(name));
      },
    });
    scene.hire(['Timer'], { job: (name) => release(ordersOf(name)), unattended: true });
  }
  scene.watch.expect('stock');
  scene.watch.subject = () => ({
    kind: 'shelf',
    stock,
    orders: standing().map(({ buyer, state, overdue }) => ({
      buyer,
      state: state === 'paid' ? state : overdue ? 'overdue' : 'unpaid',
    })),
  });
  scene.facts = () => [
    { label: say('Stock in Redis', 'Redis 中的库存'), value: scene.peek('stock')?.text ?? '–' },
    { label: say('Standing orders', '有效订单'), value: `${standing().length} / ${stock}` },
  ];
}
