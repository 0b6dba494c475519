/** Where a link should point. A loopback address means a different computer to everyone who opens it. */
import { useEffect, useState } from 'react';
import * as v from 'valibot';
import { localText } from './web-storage';

const PUBLIC_ADDRESS = 'redscope.address';

export function isLoopback(address: string): boolean {
  return /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/.test(new URL(address).hostname);
}

/** The app's address from what was typed or pasted, which may be a whole link. Null if it is none. */
export function readAddress(typed: string): string | null {
  const text = typed.trim();
  // A bare IP address is a computer on the network, which has no certificate.
  const scheme = /^\d+(\.\d+){3}/.test(text) ? 'http' : 'https';
  const whole = text.includes('://') ? text : `${scheme}://${text}`;
  if (/\s/.test(text) || !/^https?:/i.test(whole) || !URL.canParse(whole)) return null;
  const { origin, pathname } = new URL(whole);
  // The app's files are found relative to its folder.
  return origin + (/(\/|\.html?)$/.test(pathname) ? pathname : `${pathname}/`);
}

interface Address {
  /** Whether the page itself is on loopback, so that there is a choice to make. */
  local: boolean;
  /** What links begin with. */
  base: string;
  typed: string;
  /** From `redscope --host`. */
  offered: string[];
  type: (text: string) => void;
}

async function networkAddresses(): Promise<string[]> {
  return v.parse(v.array(v.pipe(v.string(), v.url())), await (await fetch('addresses.json')).json());
}

export function useAddress(): Address {
  const here = location.origin + location.pathname;
  const local = isLoopback(here);
  const [chosen, setChosen] = useState(() => localText.getItem(PUBLIC_ADDRESS));
  const [offered, setOffered] = useState<string[]>([]);
  useEffect(() => {
    // Offline there is no answer, and no network to offer.
    if (local) networkAddresses().then(setOffered, () => {});
  }, [local]);
  const typed = chosen ?? offered[0] ?? '';
  const type = (text: string): void => {
    setChosen(text);
    // The network's addresses change from room to room, so they are not remembered.
    if (readAddress(text) && !offered.includes(text)) localText.setItem(PUBLIC_ADDRESS, text);
    else localText.removeItem(PUBLIC_ADDRESS);
  };
  return { local, base: (local && readAddress(typed)) || here, typed, offered, type };
}
