import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import vue from 'eslint-plugin-vue'
import globals from 'globals'
import ts from 'typescript-eslint'

const createImportPattern = (name) => `(^@|^(\\.\\./)+)${name}/`
const createLayerConfig = (files, message, ...forbiddenPatterns) => ({
  files,
  ignores: ['**/*.test.ts'],
  rules: { 'no-restricted-imports': ['error', { patterns: forbiddenPatterns.map((regex) => ({ regex, message })) }] },
})
// The physics and the analysis know a mechanic only through its rules, and so never read its cell flags.
const mechanicFlagPattern = '/^(SPRING|LADDER|WATER|DEADLY|HURT|POWER_UP|CONVEYOR_LEFT|CONVEYOR_RIGHT|ICE)$/'
const nondeterministicMathFunctions = ['sin', 'cos', 'tan', 'pow', 'exp', 'log', 'hypot', 'random']

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/essential'],
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // A base class names the parameters that only its subclasses use.
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] } },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  createLayerConfig(
    ['shared/**'],
    'shared/ is pure TypeScript.',
    '^(node:|(electron|vue|pinia|konva)($|/))',
    createImportPattern('(electron|renderer|cli)'),
  ),
  createLayerConfig(
    ['renderer/**'],
    'The window reaches the host only through shared/ipc.ts.',
    '^(node:|electron$)',
    createImportPattern('(electron|cli)'),
  ),
  createLayerConfig(['electron/**'], 'electron/ imports only shared/.', createImportPattern('(renderer|cli)')),
  createLayerConfig(
    ['electron/files/**'],
    'The file service is plain Node.',
    '^electron$',
    createImportPattern('(renderer|cli)'),
  ),
  createLayerConfig(
    ['cli/**'],
    'cli/ imports only shared/ and electron/files/.',
    createImportPattern('renderer'),
    `${createImportPattern('electron')}(?!files/)`,
  ),
  {
    files: ['shared/**'],
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'process', 'Buffer'] },
  },
  {
    files: ['shared/physics/**', 'shared/state-space/**', 'shared/analysis/{bound,search,route,traps}/**'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `ImportSpecifier[imported.name=${mechanicFlagPattern}]`,
          message: "Only a mechanic reads its own cell flags. Add a hook to the mechanic's rule instead.",
        },
      ],
    },
  },
  {
    files: ['shared/physics/**', 'shared/analysis/**'],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...nondeterministicMathFunctions.map((property) => ({
          object: 'Math',
          property,
          message: 'Results must be the same in every engine.',
        })),
      ],
    },
  },
)
