// Helpers for `npm start` and `npm test`. Only Node built-ins may be imported: a fresh clone has no dependencies.
import { spawnSync } from 'node:child_process'
import { existsSync, statSync } from 'node:fs'

/** Runs the invoking npm with `args`, and exits the process if it fails. */
export function runNpm(...args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

/** A global install from a git URL leaves `global` set in the environment. */
export function installPackages(...args) {
  runNpm(
    'install',
    '--global=false',
    '--no-save',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    ...args,
  )
}

export function installIfNeeded() {
  const hiddenLockfilePath = 'node_modules/.package-lock.json'
  if (existsSync(hiddenLockfilePath) && statSync(hiddenLockfilePath).mtimeMs >= statSync('package-lock.json').mtimeMs)
    return
  console.error('Installing dependencies...')
  installPackages('--include=dev')
}
