import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { installIfNeeded, runNpm } from './run.mjs'

installIfNeeded()
runNpm('run', '--silent', 'build')

// npm runs scripts in the package directory, but path arguments are relative to the user's directory, INIT_CWD.
const cliPath = resolve('out/cli/foothold.js')
process.chdir(process.env.INIT_CWD ?? '.')
process.argv.splice(1, 1, cliPath, '--samples')
createRequire(import.meta.url)(cliPath)
