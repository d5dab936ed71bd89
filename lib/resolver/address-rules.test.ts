import { expect, test } from "vitest";
import { isListedHost, isPublicAddress } from "./address-rules";
import { allowedAddresses } from "./guarded-fetch";

// Nothing here opens a connection: the rules are pure, and names are looked up in a table.

test.each([
  ...["0.0.0.0", "10.1.2.3", "100.64.0.1", "127.8.8.8", "169.254.1.1", "172.31.255.255", "192.168.0.1", "224.0.0.1"],
  ...["::", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "ff02::1", "name"],
])("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1"])("%s is public", (address) =>
  expect(isPublicAddress(address)).toBe(true),
);

test.each([
  ["http://files.lan:8080/a", "files.lan", true],
  ["http://files.lan:8080/a", " Files.LAN:8080", true],
  ["http://files.lan:8081/a", "files.lan:8080", false],
  ["https://files.lan/a", "files.lan:443", true],
  ["http://other.files.lan/a", "files.lan", false],
  ["http://[::1]:9/a", "::1", true],
  ["http://[::1]:9/a", "[::1]:9", true],
])("%s against the entry %s is %s", (url, entry, listed) => expect(isListedHost(new URL(url), [entry])).toBe(listed));

test.each(["http://2130706433/", "http://0x7f.1/", "http://[::ffff:127.0.0.1]/", "http://mixed.test/"])(
  "%s is refused",
  async (url) => {
    const lookup = async () => ["11.0.0.1", "10.0.0.1"].map((address) => ({ address, family: 4 }));
    await expect(allowedAddresses(new URL(url), { allowedPrivateHosts: [], lookup })).rejects.toMatchObject({
      code: "forbidden",
    });
  },
);
