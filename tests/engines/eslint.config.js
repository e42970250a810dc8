import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { files: ['resources/**'], languageOptions: { globals: globals.browser } },
  // A test's functions may run in the page.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
