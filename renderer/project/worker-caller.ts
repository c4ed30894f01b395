import { wrap, type Remote } from 'comlink'

/**
 * Returns a function that runs a call on one worker, which starts with the first call. If the worker fails, its pending
 * calls reject with `failureMessage`, and the next call starts another.
 */
export function createWorkerCaller<Api>(startWorker: () => Worker, failureMessage: string) {
  let connection: { worker: Worker; remote: Remote<Api> } | null = null
  return <Result>(call: (remote: Remote<Api>) => Promise<Result>): Promise<Result> => {
    if (!connection) {
      const worker = startWorker()
      connection = { worker, remote: wrap<Api>(worker) }
    }
    const { worker, remote } = connection
    const listenerController = new AbortController()
    return new Promise<Result>((resolve, reject) => {
      const onWorkerError = () => {
        worker.terminate()
        connection = null
        reject(new Error(failureMessage))
      }
      worker.addEventListener('error', onWorkerError, { signal: listenerController.signal })
      call(remote).then(resolve, reject)
    }).finally(() => listenerController.abort())
  }
}
