import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { folderOrder } from './scripts/folder-order.js';

const tests = ['**/*.test.ts', 'tests/**', 'features/**'];
const node = '^node:';
const electron = '^electron$';
const layers = (...names) => `^(\\.\\./)+(${names.join('|')})/`;

function boundary(folder, forbidden, globals = []) {
  const message = `${folder}/ may not import this: see docs/architecture.md.`;
  return {
    files: [`${folder}/**`],
    ignores: tests,
    rules: {
      'no-restricted-imports': ['error', { patterns: forbidden.map((regex) => ({ regex, message })) }],
      'no-restricted-globals': ['error', ...globals],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'release', 'test-results', 'tests/fixtures/release-0.1.0'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'JSXAttribute[name.name="dangerouslySetInnerHTML"], MemberExpression[property.name="innerHTML"]',
          message: 'Story and model text is always shown as text.',
        },
      ],
    },
  },
  {
    ignores: tests,
    plugins: { amigos: { rules: { 'folder-order': folderOrder } } },
    rules: { 'amigos/folder-order': 'error' },
  },
  boundary(
    'shared',
    [node, electron, layers('core', 'cli', 'electron', 'renderer')],
    ['process', 'Buffer', 'window', 'document'],
  ),
  boundary('core', [electron, layers('cli', 'electron', 'renderer')], ['window', 'document']),
  boundary('cli', [electron, layers('electron', 'renderer')]),
  boundary('electron', [layers('cli', 'renderer')]),
  boundary('renderer', [node, electron, layers('core', 'cli', 'electron')], ['process', 'Buffer']),
);
