const keyPattern = /^[a-z0-9-]+(\/[a-z0-9-]+)*$/;

export const isStorageKey = (key: string) => keyPattern.test(key);

export function assertStorageKey(key: string) {
  if (!isStorageKey(key)) throw new TypeError(`Not a storage key: ${JSON.stringify(key)}`);
  return key;
}
