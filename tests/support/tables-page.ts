import { readyStory } from './workspace';

/** Opens a story with these fields on a tab, and returns a way to read it from disk. */
export async function openStory({ page, box, open }, fields, tab = 'Tables') {
  const { id, title } = await box.addStory({ ...readyStory(), ...fields });
  await open();
  await page.getByText(title).first().click();
  await page.getByRole('tab', { name: tab }).click();
  return async () => (await box.call('story.get', { story: id })).story;
}

export const paste = (page, text) =>
  page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', content);
    document.activeElement.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);

export const button = (page, name) => page.getByRole('button', { name, exact: true });
