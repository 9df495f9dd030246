/** Runs `work` one at a time. Any number of calls made meanwhile cause exactly one more run. */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let asked = 0;
  let busy = false;
  return async () => {
    asked += 1;
    if (busy) return;
    busy = true;
    try {
      for (let served = 0; served < asked;) {
        served = asked;
        await work();
      }
    } finally {
      busy = false;
    }
  };
}
