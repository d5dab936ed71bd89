import { AppError, isAppError } from "../errors.ts";

export const missingObject = () => new AppError("not_found", "The file's bytes are missing from storage.");

export const storageFull = (cause: unknown) =>
  new AppError("storage_full", "The server's storage is full. Delete some files, or ask an admin to add space.", {
    cause,
  });

export const storageUnavailable = (cause: unknown) =>
  new AppError("storage_unavailable", "File storage is not answering. Nothing was lost; try again in a moment.", {
    cause,
    headers: { "Retry-After": "5" },
  });

/** Makes a function that runs a provider's call and gives its failure one of our codes. */
export function translating(translate: (error: unknown) => AppError) {
  return async <T>(call: () => Promise<T>): Promise<T> => {
    try {
      return await call();
    } catch (error) {
      throw isAppError(error) ? error : translate(error);
    }
  };
}

/** A property of something thrown, whatever it is. */
export const errorField = (error: unknown, name: string): unknown =>
  error instanceof Object ? Reflect.get(error, name) : undefined;
