export { KeyView } from './key/KeyView';
export { KeyspaceView } from './keyspace/KeyspaceView';
