import { expect, it } from 'vitest';
import { apiAddress } from './github';

it.each([
  ['https://github.com/acme/shop', 'https://api.github.com'],
  ['https://acme.ghe.com/acme/shop', 'https://api.acme.ghe.com'],
  ['https://github.com.example.com/acme/shop', 'https://github.com.example.com/api/v3'],
])('the API of %s is at %s', (repository, api) => {
  expect(apiAddress(repository)).toBe(api);
});
