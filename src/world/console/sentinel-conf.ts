import { encodeUtf8 } from '../../engine/data/bytes';
import { quote } from '../../engine/data/display';

/** `SENTINEL MONITOR` is a command too, so it takes one of these to make a file of it. */
const ONLY_IN_FILE =
  /^(?:port|bind|dir|daemonize|logfile|pidfile|protected-mode|sentinel\s+(?:down-after-milliseconds|failover-timeout|parallel-syncs|auth-pass|known-\w+|current-epoch|config-epoch))\s/i;
/** A `:` line or a prompt makes it a script or a transcript. */
const NOT_IN_FILE = /^(?:[:：$>]|redis-|\S+> )/;

/** If the text is a `sentinel.conf`, the line that starts a Sentinel on it. Comments are left out. */
export function sentinelConfLine(text: string): string | null {
  if (!/^\s*sentinel\s+monitor\s/im.test(text)) return null;
  const lines = text
    .split(/\r\n|\r|\n/)
    .map((line) => line.trim())
    .filter((line) => !/^(?:$|#|```|~~~)/.test(line));
  if (!lines.some((line) => ONLY_IN_FILE.test(line)) || lines.some((line) => NOT_IN_FILE.test(line)))
    return null;
  return `:add sentinel ${quote(encodeUtf8(lines.join('\n')))}`;
}
