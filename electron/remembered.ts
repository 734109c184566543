import type { Rectangle } from 'electron';
import { readStateFile, writeStateFile } from './state-file';

interface Memory {
  bounds?: Rectangle;
  maximized?: boolean;
  workspace?: string;
}

const GRIP = 100;

/** How the app was left. */
export class Remembered {
  readonly last: Memory;

  constructor(private readonly file: string) {
    const { bounds, maximized, workspace } = readStateFile(file);
    const isRectangle = ['x', 'y', 'width', 'height'].every((side) => Number.isInteger(Object(bounds)[side]));
    this.last = {
      bounds: isRectangle ? (bounds as Rectangle) : undefined,
      maximized: maximized === true,
      workspace: typeof workspace === 'string' ? workspace : undefined,
    };
  }

  keep(change: Memory): void {
    try {
      writeStateFile(this.file, Object.assign(this.last, change));
    } catch (error) {
      // A full disk must not keep the window from closing.
      console.error(error);
    }
  }
}

/** The old place, moved and shrunk to fit its screen; undefined if that screen is gone. */
export function placeOnScreen(bounds: Rectangle, screens: Rectangle[]): Rectangle | undefined {
  const overlap = (screen: Rectangle, at: 'x' | 'y', size: 'width' | 'height'): number =>
    Math.min(bounds[at] + bounds[size], screen[at] + screen[size]) - Math.max(bounds[at], screen[at]);
  const area = (screen: Rectangle): number => overlap(screen, 'x', 'width') * overlap(screen, 'y', 'height');
  const [screen] = screens
    .filter((other) => overlap(other, 'x', 'width') >= GRIP && overlap(other, 'y', 'height') >= GRIP)
    .sort((a, b) => area(b) - area(a));
  if (!screen) return undefined;
  const [width, height] = [Math.min(bounds.width, screen.width), Math.min(bounds.height, screen.height)];
  const x = Math.max(screen.x, Math.min(bounds.x, screen.x + screen.width - width));
  const y = Math.max(screen.y, Math.min(bounds.y, screen.y + screen.height - height));
  return { x, y, width, height };
}
