const EXIT_INCOMPLETE = 3;

/** Fires on the first request to stop, so that finished work can be kept. A second request ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => (controller.signal.aborted ? process.exit(EXIT_INCOMPLETE) : controller.abort()));
  }
  return controller.signal;
}
