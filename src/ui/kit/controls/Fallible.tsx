import { Component, type ReactNode } from 'react';

interface Props {
  /** When this changes, the children get another try. */
  subject: unknown;
  fallback: ReactNode;
  children: ReactNode;
}

interface State {
  subject: unknown;
  failed: boolean;
}

/** Keeps a fault in its children from blanking the page, which a restored run would do again on every reload. */
export class Fallible extends Component<Props, State> {
  override state: State = { subject: this.props.subject, failed: false };

  static getDerivedStateFromError(): Partial<State> {
    return { failed: true };
  }

  static getDerivedStateFromProps({ subject }: Props, state: State): State {
    return subject === state.subject ? state : { subject, failed: false };
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
