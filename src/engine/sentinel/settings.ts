/** The settings of a Sentinel, by the names that `sentinel.conf` and the commands have for them. */
import type { Periods } from './periods';

/** Those of the whole process, in the order of `SENTINEL CONFIG GET`. */
export const OWN_OPTIONS = {
  'resolve-hostnames': false,
  'announce-hostnames': false,
  'announce-ip': '',
  'announce-port': 0,
  'sentinel-user': '',
  'sentinel-pass': '',
  'deny-scripts-reconfig': true,
};

export type OwnOptions = typeof OWN_OPTIONS;

export interface MasterOptions {
  quorum: number;
  'down-after-milliseconds': number;
  'failover-timeout': number;
  'parallel-syncs': number;
  'auth-pass': string;
  'auth-user': string;
  'master-reboot-down-after-period': number;
  /** By the lower case of `from`. */
  readonly renamed: Map<string, { from: string; to: string }>;
}

export function masterOptions(quorum: number, periods: Periods): MasterOptions {
  return {
    quorum,
    'down-after-milliseconds': periods['default-down-after'],
    'failover-timeout': periods['default-failover-timeout'],
    'parallel-syncs': 1,
    'auth-pass': '',
    'auth-user': '',
    'master-reboot-down-after-period': 0,
    renamed: new Map(),
  };
}

export function yesOrNo(text: string): boolean | null {
  return /^(yes|no)$/i.test(text) ? text.length === 3 : null;
}

export function spell(value: string | number | boolean): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value);
}
