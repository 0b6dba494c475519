import type { PageCell } from '../../../world/api';
import { count, plural, shortCount } from '../../kit/drawing/format';
import { catalogue } from '../../kit/text/language';

export const forkText = catalogue(
  {
    states: {
      writing: 'The child is writing',
      syncing: 'The child is syncing',
      done: 'The child has finished',
      failed: 'The child failed',
      killed: 'The child was killed',
    },
    copied: (copied: number, pages: number) => `${count(copied)} of ${plural(pages, 'page')} copied`,
    pause: (time: string) => `the fork stopped the server for ${time}`,
    says: {
      shared: (pages: number) => `Both share all ${plural(pages, 'page')}`,
      copied: (pages: number, extra: string) => `Writes copied ${plural(pages, 'page')}: +${extra}`,
      done: (pages: number) => `Saved, with ${plural(pages, 'page')} copied`,
    },
    processes: { parent: 'Parent', child: 'Child' },
    serving: 'goes on taking writes',
    saving: 'saves the instant of the fork',
    ended: 'has ended',
    snapshot: 'File',
    page: (page: number) => `page ${page}`,
    others: (keys: number) => `+${plural(keys, 'key')}`,
    deleted: 'deleted',
    roles: { copy: 'the copy', old: 'the original', freed: 'freed' },
    more: (pages: number) => `+${shortCount(pages)} pages`,
    moreCopied: (pages: number) => `${shortCount(pages)} copied`,
    allShared: 'not copied',
    parent: 'parent',
    memory: 'memory',
    child: 'child',
    file: 'file',
    own: 'server',
    copy: 'new',
    old: 'old',
    scale: (pages: number) => (pages === 1 ? '4 KiB each' : `×${count(pages)} pages`),
    pages: ({ first, pages }: PageCell, own: boolean) =>
      own
        ? `The server’s own ${plural(pages, 'page')}`
        : pages === 1
          ? `Page ${count(first)}`
          : `${count(pages)} pages from ${count(first)}`,
    about: ({ copied, pages }: PageCell): string => {
      if (copied === 0) return 'Not written to since the fork, so both processes use the same memory.';
      return `${pages === 1 ? 'Copied' : `${count(copied)} copied`} at the parent’s first write. The child still sees the old bytes.`;
    },
    progress: (written: number, keys: number, size: string) =>
      `${count(written)} of ${plural(keys, 'key')} · ${size}`,
    extra: ['extra', 'memory'] as [string, string],
    share: (percent: number) => `${percent}% of all pages`,
    rate: 'writes',
    mean: (rate: string) => `${rate}/s on average`,
    later: (time: string) => `${time} later`,
  },
  {
    states: {
      writing: '子进程正在写文件',
      syncing: '子进程正在刷盘',
      done: '子进程已完成',
      failed: '子进程失败了',
      killed: '子进程被终止了',
    },
    copied: (copied, pages) => `${count(pages)} 页中已复制 ${count(copied)} 页`,
    pause: (time) => `fork 让服务器停顿了 ${time}`,
    says: {
      shared: (pages) => `父子进程共享全部 ${count(pages)} 页`,
      copied: (pages, extra) => `写入复制了 ${count(pages)} 页，多占 ${extra}`,
      done: (pages) => `保存完毕，其间复制了 ${count(pages)} 页`,
    },
    processes: { parent: '父进程', child: '子进程' },
    serving: '照常处理写入',
    saving: '保存 fork 那一刻的数据',
    ended: '已结束',
    snapshot: '文件',
    page: (page) => `第 ${page} 页`,
    others: (keys) => `另 ${count(keys)} 个键`,
    deleted: '已删除',
    roles: { copy: '副本', old: '原来的页', freed: '已释放' },
    more: (pages) => `另 ${shortCount(pages)} 页`,
    moreCopied: (pages) => `复制 ${shortCount(pages)} 页`,
    allShared: '都未复制',
    parent: '父进程',
    memory: '内存',
    child: '子进程',
    file: '文件',
    own: '服务器',
    copy: '新',
    old: '旧',
    scale: (pages) => (pages === 1 ? '每格 4 KiB' : `每格 ${count(pages)} 页`),
    pages: ({ first, pages }, own) =>
      own
        ? `服务器自身的 ${count(pages)} 页`
        : pages === 1
          ? `第 ${count(first)} 页`
          : `从第 ${count(first)} 页起的 ${count(pages)} 页`,
    about: ({ copied, pages }) => {
      if (copied === 0) return 'fork 之后没有被写过，两个进程用的是同一块内存。';
      return `${pages === 1 ? '这一页' : `其中 ${count(copied)} 页`}在父进程第一次写入时被复制了。子进程看到的仍是旧内容。`;
    },
    progress: (written, keys, size) => `${count(keys)} 个键中已写 ${count(written)} 个 · ${size}`,
    extra: ['额外', '内存'],
    share: (percent) => `占全部页的 ${percent}%`,
    rate: '写入',
    mean: (rate) => `平均 ${rate} 次/秒`,
    later: (time) => `${time} 之后`,
  },
);
