// The console of a city that has neither Kafka nor Redis.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { absent, cityPart, menuPaths, page, press, see, visit } from './signed-in.js';

test('every page loads, and none misses the servers that the city does not have', async () => {
  await cityPart(/SQL tables\s+ok/).waitFor();
  assert.equal(await cityPart(/Kafka|Redis/).count(), 0);
  for (const path of [...(await menuPaths()), 'accounts/payer']) {
    await visit(path);
    assert.deepEqual(await page.getByRole('alert').allTextContents(), [], path);
  }
  await visit('redis');
  await see('This city runs without Redis.');
  await visit('audit');
  await press('Run an audit');
  await see('0 differences in local');
  await absent('Not checked:');
});
