import { expect, test } from 'vitest';
import { DEFAULT_GATE_SETTINGS } from '../../shared/lock/settings';
import { formOf, settingsOf } from './settings-form';

const form = formOf(DEFAULT_GATE_SETTINGS);

test('an untouched form gives the settings back, commas in patterns included', () => {
  expect(settingsOf(form)).toEqual(DEFAULT_GATE_SETTINGS);
});

test('tags may be typed with commas and without the @', () => {
  expect(settingsOf({ ...form, runnerTags: ' javascript, @slow  slow', pendingTag: ' wip ' })).toMatchObject({
    runnerTags: ['@javascript', '@slow'],
    pendingTag: '@wip',
  });
});
