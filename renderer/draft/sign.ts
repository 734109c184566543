import { WidgetType } from '@codemirror/view';

/** Something drawn among the words. The style sheet writes it, so that it is never copied or read as the draft. */
export class Sign extends WidgetType {
  constructor(
    private readonly className: string,
    private readonly label: string,
  ) {
    super();
  }

  override eq(other: Sign): boolean {
    return other.className === this.className && other.label === this.label;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    const element = document.createElement('span');
    element.className = `draft-sign ${this.className}`;
    element.dataset.label = this.label;
    return element;
  }
}
