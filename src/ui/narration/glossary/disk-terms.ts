import { term } from './definition';

export const DISK_TERMS = {
  fork: term(
    [
      ['fork', 'forks'],
      'Makes a child process that sees memory as it is at that instant. Only the page tables are copied, but the server waits for that, and longer the more memory it has.',
    ],
    [
      ['fork'],
      '创建一个子进程，它看到的是那一瞬间的内存。只需复制页表，但复制期间服务器要停下来等，内存越大等得越久。',
    ],
  ),
  copyOnWrite: term(
    [
      ['copy-on-write'],
      'After a fork, parent and child share every page. The first write to one makes the system copy it, so the extra memory depends on what is written during the save.',
    ],
    [
      ['写时复制'],
      'fork 之后，父子进程共用所有内存页。某一页第一次被写入时，系统才复制它，所以多用多少内存取决于保存期间写了多少页。',
    ],
  ),
  rdb: term(
    [
      ['RDB', 'snapshot'],
      'A compact binary file of all the data at one instant. It loads quickly, and has none of the writes that came later.',
    ],
    [['RDB', '快照'], '某一时刻全部数据的紧凑二进制文件。加载很快，但不包含此后的任何写入。'],
  ),
  aof: term(
    [
      ['AOF', 'append-only file'],
      'Append-only file: a log of the writes, replayed at start-up. A rewrite replaces it with a base that holds the present data, and a new log.',
    ],
    [
      ['AOF', '追加日志'],
      '记录每次写入的日志，启动时重放。重写会把它换成一份保存当前数据的基础文件，再加一份新日志。',
    ],
  ),
  fsync: term(
    [
      ['fsync'],
      'Asks the system to put a file’s cached bytes on the disk, and waits until it has. Only then do they survive a power cut.',
    ],
    [
      ['fsync', '刷盘'],
      '要求操作系统把文件在缓存中的内容写到磁盘，并等它写完。只有这之后，数据才经得起断电。',
    ],
  ),
  pageCache: term(
    [
      ['page cache'],
      'The system’s memory for files, where written bytes wait to go to the disk. It survives the death of a process, but not a power cut.',
    ],
    [
      ['页缓存', 'page cache'],
      '操作系统为文件准备的内存，写入的字节先放在这里，等待落盘。进程崩溃不影响它，断电则会丢失。',
    ],
  ),
};
