import { Content, Label, RadioGroup, RadioItem, Root, Trigger } from '@radix-ui/react-dropdown-menu';
import type { ReactNode } from 'react';

interface MenuProps {
  /** What it is for. Screen readers hear this before what its button `says`. */
  readonly label: string;
  readonly says: ReactNode;
  readonly children: ReactNode;
}

export function Menu({ label, says, children }: MenuProps): ReactNode {
  return (
    <Root modal={false}>
      <Trigger className="menu-button" title={label}>
        <span className="unseen">{label}: </span>
        {says}
      </Trigger>
      <Content className="menu" side="top" align="start" sideOffset={6} collisionPadding={8}>
        {children}
      </Content>
    </Root>
  );
}

interface ChoicesProps<T> {
  readonly label: string;
  readonly choices: readonly (readonly [value: T, label: string, note?: string])[];
  readonly value: T;
  readonly onChange: (value: T) => void;
}

/** A part of a menu, in which one thing is chosen. */
export function Choices<T extends string | number>({
  label,
  choices,
  value,
  onChange,
}: ChoicesProps<T>): ReactNode {
  return (
    <RadioGroup aria-label={label} value={String(value)}>
      <Label asChild>
        <b>{label}</b>
      </Label>
      {choices.map(([choice, text, note]) => (
        <RadioItem key={choice} value={String(choice)} onSelect={() => onChange(choice)}>
          {text} {note && <small>{note}</small>}
        </RadioItem>
      ))}
    </RadioGroup>
  );
}
