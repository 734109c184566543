import { Component, type ReactNode } from 'react';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { Button } from './button';
import { FailureNotice } from './notice';

interface Props {
  /** What is shown. A fault goes away when this changes. */
  of?: string;
  children: ReactNode;
}

/** A fault in one screen leaves the rest of the app usable. */
export class Boundary extends Component<Props, { failure?: FailureData }> {
  override state: { failure?: FailureData } = {};

  static getDerivedStateFromError(error: unknown): { failure: FailureData } {
    return {
      failure: { code: 'unexpected', message: `This could not be shown: ${failureOf(error).message}` },
    };
  }

  override componentDidUpdate({ of }: Props): void {
    if (this.state.failure && of !== this.props.of) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    if (!this.state.failure) return this.props.children;
    const retry = (
      <Button small onClick={() => this.setState({ failure: undefined })}>
        Try again
      </Button>
    );
    return (
      <div className="page">
        <FailureNotice failure={this.state.failure} actions={retry} />
      </div>
    );
  }
}
