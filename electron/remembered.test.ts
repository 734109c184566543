import { expect, test } from 'vitest';
import { placeOnScreen } from './remembered';

const box = (x, y, width, height) => ({ x, y, width, height });
const SCREENS = [box(0, 25, 1440, 875), box(-1920, 0, 1920, 1080)];

test.each([
  ['stays where it fits', box(-1500, 100, 1200, 800), box(-1500, 100, 1200, 800)],
  ['moves onto the screen that has most of it', box(-150, -50, 1000, 600), box(0, 25, 1000, 600)],
  ['shrinks to a smaller screen', box(100, 100, 2400, 1300), box(0, 25, 1440, 875)],
  ['has no place once its screen is gone', box(1400, 0, 1200, 800), undefined],
])('a window %s', (_what, bounds, place) => expect(placeOnScreen(bounds, SCREENS)).toEqual(place));
