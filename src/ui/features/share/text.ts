import { formatCount } from '../../kit/text/format';
import { catalogue } from '../../kit/text/language';

export const shareText = catalogue(
  {
    title: 'Share',
    link: 'Link',
    about: {
      run: 'Opens this run at this very step. All of it is in the link: nothing is uploaded.',
      leftOut: 'Opens this run, and asks for its files. Nothing is uploaded.',
      page: 'Opens this page of the lesson at this very step. Nothing is uploaded.',
      lesson: 'All that is needed is in the link: nothing is uploaded.',
    },
    copyLink: 'Copy link',
    address: 'Redscope’s address',
    addressExample: 'such as example.edu/redscope',
    loopback:
      'This link works only on this computer. Enter an address where others can reach Redscope, start it with “redscope --host”, or send the file.',
    notAnAddress: 'That is not a web address, so the link still works only on this computer.',
    sameNetwork: 'For anyone on this network, while Redscope is running here.',
    long: (length: number) =>
      `The link has ${formatCount(length)} characters, and some chat apps cut long ones. The file is safer.`,
    tooLong: 'This is too long for a link. Send the file instead.',
    qr: 'QR code of the link',
    noQr: 'It is too long for a QR code.',
    enlarge: 'Enlarge',
    shrink: 'Click to go back',
    embed: 'In a course page',
    snippet: 'HTML to embed',
    copySnippet: 'Copy HTML',
    picture: 'Picture for a slide',
    pictureAbout: 'The whole diagram with its caption, at 16:9.',
    noPicture: 'There is no diagram on the stage.',
    pictureFailed: (message: string) => `The picture could not be made (${message}).`,
    own: {
      include: (size: string, names: string) => `Include my files (${size}): ${names}`,
      later: (count: number) =>
        `Include the ${count === 1 ? 'line' : `${formatCount(count)} lines`} run on the files, which may quote keys and values:`,
      passwords: 'Include passwords, in place of stand-ins such as “hidden-1”',
      left: 'Your files are left out, and so are the replies and the key that you are looking at.',
      included: 'Anyone who has the link or the saved file can read all that is in them.',
      tooLarge: (limit: number) =>
        `Your files are left out. Past ${limit} MB, they have to be sent separately.`,
    },
    file: 'File',
    fileAbout: 'To open it, drop it on any Redscope page.',
    saveFile: 'Save file',
    fileTooLarge: (limit: number) =>
      `Nothing was saved: the file would pass the limit of ${limit} MB. Rewind to a copy with fewer lines, and save that.`,
  },
  {
    title: '分享',
    link: '链接',
    about: {
      run: '打开后正好停在这条记录的这一步。内容都在链接里，不会上传。',
      leftOut: '打开后会提示对方选择所需的文件。不会上传任何内容。',
      page: '打开后正好停在课程这一页的这一步。不会上传任何内容。',
      lesson: '所需内容都在链接里，不会上传。',
    },
    copyLink: '复制链接',
    address: 'Redscope 的网址',
    addressExample: '例如 example.edu/redscope',
    loopback:
      '这个链接只能在本机打开。请填写别人也能访问的 Redscope 网址，或用“redscope --host”启动，也可以改发文件。',
    notAnAddress: '这不是有效的网址，链接仍然只能在本机打开。',
    sameNetwork: '只要本机的 Redscope 还在运行，同一网络里的人都能打开。',
    long: (length) => `链接有 ${formatCount(length)} 个字符，有些聊天软件会截断长链接，发文件更稳妥。`,
    tooLong: '内容太长，放不进链接，请改发文件。',
    qr: '链接的二维码',
    noQr: '链接太长，无法生成二维码。',
    enlarge: '放大',
    shrink: '点击返回',
    embed: '嵌入课程网页',
    snippet: '用于嵌入的 HTML',
    copySnippet: '复制 HTML',
    picture: '幻灯片配图',
    pictureAbout: '完整的图示和说明文字，比例 16:9。',
    noPicture: '当前没有图示。',
    pictureFailed: (message) => `图片生成失败（${message}）。`,
    own: {
      include: (size, names) => `附带我的文件（${size}）：${names}`,
      later: (count) => `附带在这些文件上执行的 ${formatCount(count)} 行命令，其中可能有键名和值：`,
      passwords: '附带真实密码，不替换成“hidden-1”这样的占位符',
      left: '不会附带你的文件，也不会附带回复和你正在查看的键。',
      included: '拿到链接或导出文件的人，都能读到这些文件的全部内容。',
      tooLarge: (limit) => `不会附带你的文件。超过 ${limit} MB 的文件需要另行发送。`,
    },
    file: '文件',
    fileAbout: '拖到任意 Redscope 页面上即可打开。',
    saveFile: '保存文件',
    fileTooLarge: (limit) =>
      `没有保存：文件会超过 ${limit} MB 的上限。请先回退，得到行数较少的副本，再保存。`,
  },
);
