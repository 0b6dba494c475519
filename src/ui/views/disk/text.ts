import { catalogue } from '../../kit/text/language';

type Pair = [name: string, about: string];
type Pane = [name: string, heading: string, invitation: string];

export const diskText = catalogue(
  {
    title: 'Disk',
    pictures: 'Pictures of the disk',
    open: 'Open a file',
    openFiles: 'Open an RDB, AOF or redis.conf…',
    openFolder: 'Open an AOF folder…',
    panes: {
      writes: ['Writes', 'A write’s way to the disk', ''] as Pane,
      crash: [
        'Crash',
        'Which writes survive a crash?',
        'Kill the server or cut the power at any instant, or pick an example. Your run is kept.',
      ] as Pane,
      fork: [
        'Fork',
        'A child saves while the parent serves',
        'Type BGSAVE, or pick an example. Your run is kept.',
      ] as Pane,
      rewrite: [
        'Rewrite',
        'A long log becomes a short one',
        'Type BGREWRITEAOF, or pick an example. Your run is kept.',
      ] as Pane,
      files: [
        'Files',
        'Every byte of a file, explained',
        'Type SAVE, pick an example, or drop your own file here. It never leaves this browser.',
      ] as Pane,
    },
    kill: ['Kill', 'Kill the process. The page cache survives (:crash)'] as Pair,
    power: ['Cut the power', 'What was not synced is lost (:powercut)'] as Pair,
    restart: ['Restart', 'Start again from the files. A running server shuts down first (:restart)'] as Pair,
    speed: (time: string) => `Disk: fsync ${time}`,
    full: 'Disk: full',
    conditions: {
      slow: ['Slow the disk', 'Every fsync takes far longer'] as Pair,
      full: ['Fill the disk', 'No file can grow'] as Pair,
      ok: ['Repair the disk', 'Fast again, with room to spare'] as Pair,
    },
    download: (size: string) => `Download all files (${size}, .zip)`,
  },
  {
    title: '磁盘',
    pictures: '磁盘的各个图示',
    open: '打开文件',
    openFiles: '打开 RDB、AOF 或 redis.conf…',
    openFolder: '打开 AOF 目录…',
    panes: {
      writes: ['写入', '一次写入怎样落盘', ''],
      crash: [
        '宕机',
        '宕机之后，哪些写入还在？',
        '随时可以杀死进程或切断电源；也可以选一个示例。当前记录会保留。',
      ],
      fork: ['fork', '子进程保存，父进程照常服务', '输入 BGSAVE，或选一个示例。当前记录会保留。'],
      rewrite: ['重写', '把长日志变成短日志', '输入 BGREWRITEAOF，或选一个示例。当前记录会保留。'],
      files: [
        '文件',
        '读懂文件的每一个字节',
        '输入 SAVE、选一个示例，或把你自己的文件拖进来。文件不会离开这个浏览器。',
      ],
    },
    kill: ['杀进程', '杀死进程，页缓存不受影响（:crash）'],
    power: ['断电', '没有刷盘的内容都会丢失（:powercut）'],
    restart: ['重启', '从文件重新启动；正在运行的服务器会先正常关闭（:restart）'],
    speed: (time) => `磁盘：fsync ${time}`,
    full: '磁盘：已满',
    conditions: {
      slow: ['让磁盘变慢', '每次 fsync 都要久得多'],
      full: ['把磁盘写满', '任何文件都无法再变大'],
      ok: ['恢复磁盘', '速度和空间都恢复正常'],
    },
    download: (size) => `下载全部文件（${size}，.zip）`,
  },
);
