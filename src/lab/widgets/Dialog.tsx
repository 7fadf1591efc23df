import { Close, Content, Overlay, Root, Title } from '@radix-ui/react-dialog';
import { useState, type ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. It has no portal, so that in a figure it keeps its styles. */
export function Dialog({ title, wide, onClose, children }: Props): ReactNode {
  const [opener] = useState(
    () => document.activeElement?.shadowRoot?.activeElement ?? document.activeElement,
  );
  return (
    <Root open onOpenChange={onClose}>
      <Overlay className="backdrop">
        <Content
          className={wide ? 'dialog wide' : 'dialog'}
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
        >
          <div className="dialog-head">
            <Title>{title}</Title>
            <Close>Close</Close>
          </div>
          {children}
        </Content>
      </Overlay>
    </Root>
  );
}
