let answer: Promise<boolean> | undefined;

/**
 * Asks the browser, once a visit, never to clear this site's storage by itself. Otherwise it may when the disk
 * is short, and Safari does after seven days without a visit. Over plain HTTP there is no way to ask.
 */
export function askToPersist(): Promise<boolean> {
  return (answer ??= isSecureContext
    ? navigator.storage.persist().catch(() => false)
    : Promise.resolve(false));
}
