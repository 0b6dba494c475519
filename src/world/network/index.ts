export { Fleet } from './fleet';
export { frameHistory, frameNetwork } from './frames';
export { settle } from './presets';
