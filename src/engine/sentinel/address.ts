import { LOCALHOST } from '../machine/station';

export interface Address {
  /** As it was given. */
  readonly hostname: string;
  /** Empty if the name is not known. */
  readonly ip: string;
  readonly port: number;
}

const IPV4 = /^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$/;
const IPV6 = /^[\da-f]{0,4}(:[\da-f]{0,4}){2,7}$/i;

/** A name is looked up only with `resolve-hostnames`, and a world knows one: `localhost`. */
export function resolve(hostname: string, byName: boolean): string | null {
  if (IPV4.test(hostname) || IPV6.test(hostname)) return hostname;
  return byName && hostname.toLowerCase() === 'localhost' ? LOCALHOST : null;
}

/** If there is none, it returns what Redis says. A name that cannot be looked up yet may be tried later. */
export function addressOf(hostname: string, port: number, byName: boolean): Address | string {
  if (port < 0 || port > 65_535) return 'Invalid port number.';
  const ip = resolve(hostname, byName);
  return ip === null && !byName ? "Can't resolve instance hostname." : { hostname, ip: ip ?? '', port };
}

export function sameAddress(a: Address, b: Address): boolean {
  if (a.port !== b.port) return false;
  return (a.ip !== '' && a.ip === b.ip) || a.hostname.toLowerCase() === b.hostname.toLowerCase();
}

/** C's `atoi`: the digits that a text begins with, or 0. */
export function leadingInteger(text: string): number {
  return Number.parseInt(text, 10) || 0;
}
