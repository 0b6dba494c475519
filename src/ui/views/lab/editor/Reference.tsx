import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../../kit/text/language';
import styles from './editor.module.css';
import { editorText } from './text';

type Entry = [call: string, en: string, zh: string];

// prettier-ignore
const EVERY_LAB: Entry[] = [
  ["await redis('SET', 'k', 1)", 'Any command. Nil is null, and an error is thrown.', '任意命令。nil 是 null，错误会被抛出。'],
  ['await lua(script, [keys], ...args)', 'A Lua script, which runs as one step.', 'Lua 脚本，整体作为一步执行。'],
  ['NOW', 'As an argument: the time in ms when it is sent.', '用作参数：命令发出时的毫秒数。'],
  ['await sleep(ms)', 'Lets time pass.', '等待一段时间。'],
  ['await subscribe(channel)', 'Gives next(ms), which awaits a message, and close().', '返回的对象有 next(ms)（等待消息）和 close()。'],
  ['await background(() => task())', 'Starts a task beside the job. Gives stop().', '在后台启动一个任务。返回的对象有 stop()。'],
  ['await onReply(() => task())', 'The same, started by the last reply, as a watchdog is.', '同上，但像看门狗一样，一收到上一个回复就启动。'],
  ['Date.now(), Math.random()', 'The lab’s own clock and seed.', '使用实验自己的时钟和种子。'],
  ['hash(value, nth)', 'The nth of many 32-bit hashes.', '第 nth 个 32 位哈希函数的值。'],
  ['console.log(...values)', 'Adds a line to Steps.', '在“步骤”里加一行。'],
];

// prettier-ignore
const ONE_LAB: Record<string, Entry[]> = {
  blank: [
    ['await db.get(row), db.set(row, value)', 'Reads or writes a row of the database.', '读写数据库中的一行。'],
    ['await db.add(row, n)', 'Adds atomically, and gives the sum.', '原子地相加，返回结果。'],
    ['await db.setIf(row, old, value)', 'Writes only over that value, and says if it did.', '仅当现值等于 old 时写入，返回是否成功。'],
    ['key(name), row(name), busy', 'For the invariant: a key, a row, and whether a job is under way.', '供不变式使用：一个键、一行数据，以及是否有任务正在进行。'],
  ],
  redlock: [
    ['command(...words), script(…)', 'A command for ask or askAll.', '构造命令，交给 ask 或 askAll。'],
    ['await ask(command, port)', 'Sends it to one node.', '发给一个节点。'],
    ['await askAll(ports, ms, command)', 'To all at once. No answer in time is null.', '同时发给所有节点。超时未答复的是 null。'],
  ],
};

export function Reference({ lab }: { lab: string }): ReactNode {
  const text = useText(editorText);
  const language = useLanguage((state) => state.language);
  const [first, ...rest] = EVERY_LAB;
  return (
    <section className={styles.reference} aria-label={text.reference} tabIndex={0}>
      <h3>{text.reference}</h3>
      <p>{text.rules}</p>
      <dl>
        {[first!, ...(ONE_LAB[lab] ?? []), ...rest].map(([call, en, zh]) => (
          <div key={call}>
            <dt>
              <code>{call}</code>
            </dt>
            <dd>{{ en, zh }[language]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
