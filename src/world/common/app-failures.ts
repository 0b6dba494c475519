import { type Localized, say } from './localized';

/** Why a write of `:app` got no reply. Events and the ledger hold the English, as they hold Redis's own errors. */
export const APP_FAILURES = {
  refused: say('No connection to a master', '连不上主节点'),
  closed: say('Connection closed', '连接已关闭'),
  timeout: say('Timed out', '已超时'),
};

/** An error from Redis stays as Redis wrote it. */
export function appFailure(error: string): Localized {
  return Object.values(APP_FAILURES).find(({ en }) => en === error) ?? say(error, error);
}
