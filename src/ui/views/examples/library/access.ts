/** The examples of the Access view. */
import { catalogue } from '../../../kit/text/language';
import { examplesWith } from './example';

const example = examplesWith(
  catalogue(
    {
      readOnlyKey: ['Write a read-only key', 'The command is allowed, and the key is not'],
      lastRule: ['The last rule wins', 'Everything, less the dangerous commands'],
      selectors: ['Two sets of rules', 'Each allows half of a COPY'],
    },
    {
      readOnlyKey: ['写一个只读的键', '命令允许，键不允许'],
      lastRule: ['最后一条规则说了算', '允许全部命令，再去掉危险的'],
      selectors: ['两组规则', '各自只允许 COPY 的一半'],
    },
  ),
);

// These users have no password, so that a shared example has none to hide.
export const ACCESS = [
  example(
    'readOnlyKey',
    'access',
    [
      'ACL SETUSER shop on nopass +@read +set ~cart:* %R~price:*',
      'AUTH shop ""',
      'SET cart:7 tea',
      'SET price:tea 0',
    ],
    { errors: true, notOn: ['6.2'] },
  ),
  example(
    'lastRule',
    'access',
    ['ACL SETUSER app on nopass ~* +@all -@dangerous +info', 'AUTH app ""', 'FLUSHALL'],
    {
      errors: true,
    },
  ),
  example(
    'selectors',
    'access',
    ['ACL SETUSER job on nopass +copy ~draft:* (+copy ~live:*)', 'ACL DRYRUN job COPY draft:1 live:1'],
    { notOn: ['6.2'] },
  ),
];
