import { BlockList, isIP } from "node:net";

function blockList(family: "ipv4" | "ipv6", ranges: string[]) {
  const list = new BlockList();
  for (const range of ranges) {
    const [network = "", bits] = range.split("/");
    list.addSubnet(network, Number(bits), family);
  }
  return list;
}

// From IANA's registries of special-purpose addresses.
const specialV4 = blockList("ipv4", [
  "0.0.0.0/8",
  "10.0.0.0/8",
  "100.64.0.0/10",
  "127.0.0.0/8",
  "168.63.129.16/32", // Azure's host services, on an address that is otherwise public
  "169.254.0.0/16",
  "172.16.0.0/12",
  "192.0.0.0/24",
  "192.0.2.0/24",
  "192.88.99.0/24",
  "192.168.0.0/16",
  "198.18.0.0/15",
  "198.51.100.0/24",
  "203.0.113.0/24",
  "224.0.0.0/3",
]);
const globalV6 = blockList("ipv6", ["2000::/3"]);
// Teredo and 6to4 carry an IPv4 address inside, which may be a private one.
const specialV6 = blockList("ipv6", ["2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20"]);

/** False for private, loopback, link-local and other special addresses, and for anything that is no address. */
export function isPublicAddress(address: string): boolean {
  const family = isIP(address);
  if (family === 4) return !specialV4.check(address, "ipv4");
  return family === 6 && globalV6.check(address, "ipv6") && !specialV6.check(address, "ipv6");
}

/** Whether `hosts`, each a `host` or `host:port`, names the host of this URL. */
export function isListedHost(url: URL, hosts: readonly string[]): boolean {
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  return hosts.some((entry) => {
    const host = isIP(entry.trim()) === 6 ? `[${entry.trim()}]` : entry.trim().toLowerCase();
    return host === url.hostname || host === `${url.hostname}:${port}`;
  });
}
