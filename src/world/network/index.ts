export { Fleet } from './fleet';
export { Lookback } from './lookback';
export { settle } from './presets';
