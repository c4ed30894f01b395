import { join } from 'node:path'

/** Returns the directory of package.json. `__dirname` is out/cli in the built command. */
export const getPackageRoot = (): string => join(__dirname, '..', '..')

/** Returns the path of the built `name.worker.ts`, for `new Worker`. */
export const getWorkerPath = (name: string): string => join(__dirname, `${name}.worker.js`)
