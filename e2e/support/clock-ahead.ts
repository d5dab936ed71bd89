// Loaded into the server with `--import`, to run its clock ahead of the real one.
const aheadMs = Number(process.env.CLOCK_AHEAD_MINUTES) * 60_000;
const realNow = Date.now;

Date.now = () => realNow() + aheadMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, values, newTarget) => Reflect.construct(target, values.length ? values : [Date.now()], newTarget),
});
