export { Captions } from './Captions';
export { differenceLines } from './console-lines';
export { Menu } from './Menu';
export { Pair } from './Pair';
export { Summary } from './Summary';
