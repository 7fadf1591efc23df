import { Component, type ReactNode } from 'react';

/** A fault in drawing the page must not leave it blank. */
export class Fallback extends Component<{ readonly children: ReactNode }, { readonly failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <div className="notice" role="alert">
        <p>
          <b>The page has run into a fault of its own.</b> The address still holds your scenario.
        </p>
        <button onClick={() => location.reload()}>Reload</button>
        <a href={location.pathname}>Start afresh</a>
      </div>
    );
  }
}
