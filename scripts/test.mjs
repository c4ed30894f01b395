import { installIfNeeded, runNpm } from './run.mjs'

installIfNeeded()
runNpm('run', '--silent', 'build')
runNpm('exec', '--', 'vitest', 'run', '--reporter=default', '--reporter=./scripts/forbid-skips.mjs')
runNpm('exec', '--', 'playwright', 'test')
