/** Lets callers who need the same thing at the same time share one call. Its result is not kept. */
export class InFlight<T> {
  readonly #promises = new Map<string, Promise<T>>();

  share(key: string, start: () => Promise<T>): Promise<T> {
    const promise = this.#promises.get(key) ?? start().finally(() => this.#promises.delete(key));
    this.#promises.set(key, promise);
    return promise;
  }
}
