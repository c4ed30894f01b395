import type { JOBS } from './jobs'

export type JobName = keyof typeof JOBS
export type JobRequest<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0]
export type JobResponse<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Generator<infer Response> ? Exclude<Response, void> : never

export type MessageToWorker =
  | { id: number; job: JobName; request: unknown }
  /** Cancels the job. */
  | { id: number; job: null }
  /** The window needs the CPU. */
  | 'throttle'

export type MessageFromWorker =
  | { id: number; kind: 'response'; response: unknown }
  | { id: number; kind: 'done' }
  /** `refused` reports an InputError, such as a level with no start, and `failed` any other exception. */
  | { id: number; kind: 'refused' | 'failed'; message: string }
