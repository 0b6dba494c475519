import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import './warning.css';

export function Warning({ children }: { children: string }): ReactNode {
  return (
    <p className="share-warning" role="status">
      <CircleAlert size={15} aria-hidden />
      {children}
    </p>
  );
}
