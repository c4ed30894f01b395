import { InputError } from '@shared/errors'
import type { JobName, JobRequest, JobResponse, MessageFromWorker, MessageToWorker } from './protocol'

export interface JobListener<Response> {
  onResponse(response: Response): void
  /** Receives an InputError if the level cannot be analysed. Any other error means that the worker has crashed. */
  onError(error: Error): void
}

/** Cancels a job. Its listener is not called again. */
export type CancelJob = () => void

const jobListeners = new Map<number, JobListener<unknown>>()
const crashListeners = new Set<(message: string) => void>()
let worker: Worker | null = null
let lastJobId = 0

/** The worker's state may be inconsistent after an exception, so the next job starts a new worker. */
function handleCrash(message: string): void {
  worker?.terminate()
  worker = null
  const pendingListeners = [...jobListeners.values()]
  jobListeners.clear()
  for (const listener of crashListeners) listener(message)
  for (const listener of pendingListeners) listener.onError(new Error(message))
}

function handleMessage({ data }: MessageEvent<MessageFromWorker>): void {
  if (data.kind === 'failed') return handleCrash(data.message)
  const listener = jobListeners.get(data.id)
  if (data.kind === 'response') return listener?.onResponse(data.response)
  jobListeners.delete(data.id)
  if (data.kind === 'refused') listener?.onError(new InputError(data.message))
}

/** Starts the worker, unless it is running. */
export function startWorker(): Worker {
  if (worker) return worker
  worker = new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module' })
  worker.onmessage = handleMessage
  worker.onerror = (event) => {
    event.preventDefault()
    handleCrash(event.message || 'it could not start')
  }
  return worker
}

/** Call it before latency-sensitive work in the window, and on each frame of an animation. */
export function requestWorkerThrottle(): void {
  if (jobListeners.size) worker?.postMessage('throttle' satisfies MessageToWorker)
}

export function onWorkerCrash(listener: (message: string) => void): void {
  crashListeners.add(listener)
}

export function startJob<Name extends JobName>(
  job: Name,
  request: JobRequest<Name>,
  listener: JobListener<JobResponse<Name>>,
): CancelJob {
  const id = ++lastJobId
  startWorker().postMessage({ id, job, request } satisfies MessageToWorker)
  jobListeners.set(id, listener)
  return () => {
    if (jobListeners.delete(id)) worker?.postMessage({ id, job: null } satisfies MessageToWorker)
  }
}

/** Runs a job that has exactly one response. */
export const runJob = <Name extends JobName>(job: Name, request: JobRequest<Name>): Promise<JobResponse<Name>> =>
  new Promise((onResponse, onError) => startJob(job, request, { onResponse, onError }))
