/** The callers that wait for some state to change. */
export class Waiters {
  readonly #waiting = new Set<() => void>();

  /** Waits until {@link wake} is called, or until a time of `performance.now()`. It may end early. */
  wait(deadline: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = deadline < Infinity ? setTimeout(wake, Math.min(deadline - performance.now(), 2 ** 30)) : undefined;
      this.#waiting.add(wake);
    });
  }

  wake(): void {
    this.#waiting.forEach((wake) => wake());
  }
}
