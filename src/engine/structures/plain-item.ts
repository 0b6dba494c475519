/** From this size on, a list item is not put in a listpack. */
export const PLAIN_NODE_BYTES = 2 ** 30;
