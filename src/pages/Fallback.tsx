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

export function NoWasm(): ReactNode {
  return (
    <div className="notice" role="alert">
      <p>
        <b>Writeback Lab needs WebAssembly, and this browser has none.</b> A strict security mode may have
        turned it off. Allow it for this site, or use another browser.
      </p>
    </div>
  );
}
