import { Content, List, Root, Trigger } from '@radix-ui/react-tabs';
import type { ReactNode } from 'react';

interface Props<T> {
  readonly label: string;
  readonly tabs: readonly (readonly [value: T, label: string])[];
  readonly value: T;
  readonly onChange: (value: T) => void;
  /** Stands at the end of the row of tabs. */
  readonly beside?: ReactNode;
  /** What the chosen tab shows. */
  readonly children: ReactNode;
}

export function Tabs<T extends string>({
  label,
  tabs,
  value,
  onChange,
  beside,
  children,
}: Props<T>): ReactNode {
  return (
    <Root className="tabs" value={value} onValueChange={(chosen) => onChange(chosen as T)}>
      <div className="tab-row">
        <List aria-label={label}>
          {tabs.map(([name, text]) => (
            <Trigger key={name} value={name}>
              {text}
            </Trigger>
          ))}
        </List>
        {beside}
      </div>
      <Content value={value}>{children}</Content>
    </Root>
  );
}
