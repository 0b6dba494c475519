export { ClusterDesk } from './desk';
export { parseTool } from './tools/call';
