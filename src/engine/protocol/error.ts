/**
 * An error reply, thrown by whatever finds the fault and sent by the dispatcher. The text starts with its
 * code (`ERR …`, `WRONGTYPE …`). It is no `Error`, since a reply needs no stack trace.
 */
export class ReplyError {
  constructor(readonly text: string) {}

  /** In a release's own words. Only those of the catalogue in `errors.ts` have any. */
  in(_own: object | undefined): string {
    return this.text;
  }
}
