import net from "node:net";

// Fails any connection that would leave this machine, such as a cloud SDK looking for credentials.
const connect = net.Socket.prototype.connect;

net.Socket.prototype.connect = function (...args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  const host = typeof first === "object" ? first.host : typeof second === "string" ? second : undefined;
  if (host && !/^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(host)) {
    process.nextTick(() => this.destroy(new Error(`Tests may only connect to loopback, not to ${host}`)));
    return this;
  }
  return connect.apply(this, args);
};
