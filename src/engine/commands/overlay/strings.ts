/** What the commands that edit a string's bytes share. */
import { type Bytes, EMPTY } from '../../data/bytes';
import type { Call } from '../../server/call';
import { RawValue, type StringValue } from '../../values/string';
import { reencode } from '../string';

/** A raw string with no more room than the allocator's rounding. It takes `data` over. */
export function rawString({ server }: Call, data: Uint8Array): RawValue {
  const value = new RawValue(server.machine, EMPTY);
  value.sds.renew(data);
  return value;
}

/** `dbUnshareStringValue`, for a key that need not be the command's first argument. */
export function editable(call: Call, key: Bytes, value: StringValue): RawValue {
  if (value instanceof RawValue) return value;
  const raw = new RawValue(call.server.machine, value.text);
  reencode({ ...call, args: [call.args[0]!, key] }, value, raw, 'edit');
  return raw;
}
