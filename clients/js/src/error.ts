import type { ServiceException } from "./services.js";

export type ExceptionName = ServiceException | "CouldNotEncode" | "IllegalTimeArithmetic";

/** An HLA exception. A call whose arguments have the wrong form throws a `TypeError` instead. */
export class HlaError extends Error {
  constructor(
    override readonly name: ExceptionName,
    message: string,
  ) {
    super(message);
  }
}

/** Makes a handler for `catch` that ignores these exceptions, and throws any other again. */
export function ignoring(...names: ExceptionName[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof HlaError && names.includes(error.name))) throw error;
  };
}
