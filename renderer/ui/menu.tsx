import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Slot } from 'radix-ui';
import { useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { IconButton } from './button';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  /** Names the default “…” button. */
  label?: string;
  /** A button of your own to open it with. */
  trigger?: ReactNode;
  items: (MenuItem | false | null | undefined)[];
}

// A page that shifts during the press can put the menu under the pointer. Radix would take the release for a choice.
function ignoreUnlessPointedAt(event: PointerEvent): void {
  if (event.currentTarget !== document.activeElement) event.preventDefault();
}

export function Menu({ label = 'More', trigger, items }: MenuProps): ReactNode {
  const [wokenBy, setWokenBy] = useState<'press' | 'focus'>();
  const chosen = useRef<MenuItem>(undefined);
  // Acts once the focus is back on the button, so that a dialog or field opened by the choice can take it.
  const act = (): void => {
    setTimeout(chosen.current?.onSelect ?? (() => undefined));
    chosen.current = undefined;
  };
  const button = trigger ?? <IconButton small icon={Ellipsis} label={label} />;
  // A map has a menu on every card, and building them all would slow each change of story.
  if (!wokenBy) {
    const press = (event: PointerEvent): void => {
      if (event.button !== 0 || event.ctrlKey || event.currentTarget.matches(':disabled')) return;
      event.preventDefault();
      setWokenBy('press');
    };
    return (
      <Slot.Root
        aria-haspopup="menu"
        aria-expanded={false}
        onPointerDown={press}
        onFocus={() => setWokenBy('focus')}
      >
        {button}
      </Slot.Root>
    );
  }
  return (
    <DropdownMenu.Root modal={false} defaultOpen={wokenBy === 'press'}>
      <DropdownMenu.Trigger asChild autoFocus={wokenBy === 'focus'}>
        {button}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align={trigger ? 'start' : 'end'}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={act}
        >
          {items.map(
            (item, at) =>
              item && (
                <DropdownMenu.Item
                  key={at}
                  className={item.danger ? 'menu-item danger' : 'menu-item'}
                  disabled={item.disabled}
                  onPointerUp={ignoreUnlessPointedAt}
                  onSelect={() => (chosen.current = item)}
                >
                  {item.icon && <item.icon />}
                  {item.label}
                </DropdownMenu.Item>
              ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
