/** What one version's picture of a value has that the other's has not. */
import type { ByteField, Part, ValueFrame } from '../../../world/api';
import { withoutGaps } from '../../kit/drawing/shapes';

type Packed = Extract<Part, { part: 'listpack' | 'ziplist' }>;

export interface Contrast {
  encoding: boolean;
  memory: boolean;
  /** Its ziplist or listpack, unless the other has one of the same kind and size. */
  packed: Packed | null;
  /** The IDs of the fields whose bytes are not the other's. */
  fields: Set<string>;
}

function packedOf({ parts }: ValueFrame): Packed | undefined {
  return parts.find((part): part is Packed => part.part === 'listpack' || part.part === 'ziplist');
}

/** By what each field is, since IDs and offsets mean nothing in another world. */
function fieldsOf({ parts }: ValueFrame): Map<string, ByteField> {
  const fields = parts.flatMap((part) => ('fields' in part ? withoutGaps<ByteField>(part.fields) : []));
  const nameOf = ({ role, index, offset }: ByteField): string =>
    `${role} ${role === 'text' ? offset : index}`;
  return new Map(fields.map((field) => [nameOf(field), field]));
}

function bytesOf(field: ByteField | undefined): string | undefined {
  return field && `${field.size} ${field.runs.flatMap(({ bytes }) => bytes).join()}`;
}

export function contrast(own: ValueFrame, other: ValueFrame): Contrast {
  const [packed = null, otherPacked] = [packedOf(own), packedOf(other)];
  const alike = packed?.part === otherPacked?.part && packed?.block.size === otherPacked?.block.size;
  const theirs = fieldsOf(other);
  // Against a hash table every byte differs, which the encoding says already.
  const mine = theirs.size > 0 ? [...fieldsOf(own)] : [];
  return {
    encoding: own.encoding !== other.encoding,
    memory: own.memory !== other.memory,
    packed: alike ? null : packed,
    fields: new Set(
      mine.filter(([name, field]) => bytesOf(field) !== bytesOf(theirs.get(name))).map(([, { id }]) => id),
    ),
  };
}
