export { saveFile } from './save-file';
export { showShare } from './store';
