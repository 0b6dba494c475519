export { Menu } from './Menu';
export { Pair } from './Pair';
export { Summary } from './Summary';
