import { createContext } from 'react';

/** In pixels, the size below which no text in a picture may fall, if the page sets one. */
export const LeastText = createContext<number | undefined>(undefined);
