import { expect, expectAccessible, test } from '../support/app';
import { pdf, PNG, upload, word } from '../support/documents';

async function openDraft({ page, box, open }, fields) {
  await box.addStory({ id: 'refund', title: 'Refund a ticket', ...fields });
  await open();
  await page.getByRole('main').getByText('Refund a ticket', { exact: true }).click();
  await page.getByRole('tab', { name: 'Draft' }).click();
  return page.getByRole('region', { name: 'Sources' });
}

/** Drops or pastes files on the draft, as the system would. */
function bring(page, how, ...files) {
  return page.getByRole('textbox', { name: 'Draft' }).evaluate(
    (target, { how, files }) => {
      const data = new DataTransfer();
      for (const { name, base64 } of files)
        data.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      target.dispatchEvent(how === 'drop' ? new DragEvent(how, init) : new ClipboardEvent(how, init));
    },
    { how, files },
  );
}

test('files are attached by button, drop and paste, refused with a cause, removed and brought back', async ({
  page,
  box,
  open,
}) => {
  const sources = await openDraft(
    { page, box, open },
    { draft: 'As a buyer, I want a refund, so that I lose nothing.' },
  );
  const chooser = page.waitForEvent('filechooser');
  await sources.getByRole('button', { name: 'Attach files' }).click();
  await (
    await chooser
  ).setFiles({ name: 'Terms.pdf', mimeType: 'application/pdf', buffer: pdf(['Refunds are rounded up.']) });
  await expect(sources.getByRole('listitem')).toHaveText([/Terms\.pdf.*read whole/]);
  await bring(page, 'drop', upload('Fees.docx', word('Fees', '&lt;b&gt;No fee&lt;/b&gt; is kept.')));
  await expect(sources.getByRole('listitem')).toHaveCount(2);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await bring(page, 'paste', upload('image.png', PNG));
  await expect(sources.getByRole('listitem').last()).toHaveText(/Pasted .*\.png.*picture/);

  await sources.getByText('Fees.docx').click();
  await expect(sources).toContainText('<b>No fee</b> is kept.');
  await sources.getByText(/^Pasted/).click();
  await expect(sources.getByRole('img', { name: /^Pasted/ })).toHaveJSProperty('naturalWidth', 1);
  await bring(page, 'drop', upload('Scan.pdf', pdf([''])));
  await expect(sources.getByRole('alert')).toContainText(/probably a scan.*Nothing was attached.*Scan\.pdf/);
  await expectAccessible(page);

  await sources.getByRole('button', { name: 'Remove Terms.pdf' }).click();
  await expect(page.getByText('Removed Terms.pdf.')).toBeVisible();
  await expect(sources.getByRole('listitem')).toHaveCount(2);
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(sources.getByRole('listitem').first()).toHaveText(/Terms\.pdf.*read whole/);
  expect(box.read('specs/attachments/refund/terms.pdf.md')).toContain('Refunds are rounded up.');
});

test('a document shows once the draft names it, and consent to read the code is kept', async ({
  page,
  box,
  open,
}) => {
  box.write('docs/refund-policy.md', '# Refund policy\n\nA refund is rounded up.\n');
  box.write('glossary.md', 'Ticket: one seat at one event.');
  box.write('features/buy.feature', 'Feature: Buying\n  Scenario: One\n    Given a ticket\n');
  box.git('init');
  box.git('add', '.');
  box.write('docs/new.md', 'Not added yet.');
  const sources = await openDraft({ page, box, open }, { draft: 'Refunds' });
  await expect(sources.getByRole('listitem')).toHaveText([/glossary\.md/, /1 step/]);
  await page.getByRole('textbox', { name: 'Draft' }).fill('Follow the refund policy and docs/new.md.');
  await sources.getByText('docs/refund-policy.md').click();
  await expect(sources).toContainText('A refund is rounded up.');
  await expect(sources).toContainText('docs/new.md is not read. Git does not track it.');

  const consent = sources.getByRole('checkbox', { name: /Let the Technician read/ });
  await expect(consent).not.toBeChecked();
  await consent.check();
  await expect.poll(() => box.call('sources.code', {})).toEqual({ allowed: true });
  await expectAccessible(page);
});
