export { Fleet } from './fleet';
export { frameHistory, frameNetwork } from './frames';
export { dataNodes, distribute, isRejoining, TO_REJOIN } from './reconfigure';
export { settle } from './presets';
