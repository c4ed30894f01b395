import { enableCompileCache } from 'node:module'

// Only modules that are loaded after this call are cached.
enableCompileCache()
void import('./main').then(({ runProgram }) => runProgram())
