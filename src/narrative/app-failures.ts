import type { AppFailure, Localized } from '../world/api';

const CHINESE: Record<AppFailure, string> = {
  'No connection to a master': '连不上主节点',
  'Connection closed': '连接已关闭',
  'Timed out': '已超时',
};

/** Why a write of `:app` failed. An error from Redis stays as Redis wrote it. */
export function appFailure(error: string, language: keyof Localized): string {
  return language === 'zh' && Object.hasOwn(CHINESE, error) ? CHINESE[error as AppFailure] : error;
}
