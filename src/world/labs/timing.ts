/** How long the lines of a lab take, in microseconds. The race finder's moves take the same. */

/** A step gives up waiting after the longest lease, and a start sooner. */
export const LONGEST_STEP = 45_000_000;
export const LONGEST_START = 10_000_000;
/** Time for a message that a step has sent to arrive. */
export const SETTLING = 2000;
