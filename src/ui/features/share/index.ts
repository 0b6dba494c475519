export { saveFile } from '../../kit/save-file';
export { showShare } from './store';
