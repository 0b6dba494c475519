import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import './controls.css';

interface Props {
  kind: string;
  tone: 'info' | 'warning' | 'error';
  icon: LucideIcon;
  text: string;
  /** Its buttons. */
  children: ReactNode;
}

export function Banner({ kind, tone, icon: Icon, text, children }: Props): ReactNode {
  return (
    <div className="banner" role={tone === 'error' ? 'alert' : 'status'} data-tone={tone} data-banner={kind}>
      <Icon size={16} aria-hidden />
      <p>{text}</p>
      {children}
    </div>
  );
}
