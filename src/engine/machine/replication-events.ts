export interface ReplicationEvents {}
