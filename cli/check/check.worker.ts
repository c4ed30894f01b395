import { parentPort, workerData } from 'node:worker_threads'
import { checkFile } from './check-level'
import { claimTaskIndices, type CheckJob } from './job'

async function runTasks(job: CheckJob): Promise<void> {
  for (const index of claimTaskIndices(job))
    parentPort?.postMessage([index, await checkFile(job.tasks[index], job.options)])
}

void runTasks(workerData as CheckJob)
