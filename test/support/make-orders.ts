const regions = ["North", "South", "East", "West"];

export const customers = Array.from({ length: 400 }, (_, at) => ({
  id: 1001 + at,
  name: `Customer ${String.fromCharCode(65 + (at % 26))}${at}`,
  region: regions[(at * at + (at >> 2)) % 4],
}));

let seed = 1;
const random = (below: number) => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % below;
};

/** A year of orders. Prices are in cents, so that what is expected of them can be added up exactly. */
export const orders = Array.from({ length: 50_000 }, (_, at) => ({
  id: at + 1,
  day: new Date(Date.UTC(2025, 0, 1 + random(365))).toISOString().slice(0, 10),
  customer: customers[random(400)] as (typeof customers)[number],
  quantity: 1 + random(20),
  cents: 100 + random(90_000),
}));

/** Two files that have to be joined. */
export const orderFiles = () => ({
  "orders.csv": [
    "order,date,customer_id,quantity,unit_price",
    ...orders.map(({ id, day, customer, quantity, cents }) => [id, day, customer.id, quantity, cents / 100]),
  ].join("\n"),
  "customers.csv": ["id,name,region", ...customers.map(({ id, name, region }) => [id, name, region])].join("\n"),
});

/** `[key, revenue]`, the highest first. */
export const revenueBy = (keyOf: (order: (typeof orders)[number]) => string) =>
  [...Map.groupBy(orders, keyOf)]
    .map(([key, some]) => [key, some.reduce((sum, { quantity, cents }) => sum + quantity * cents, 0) / 100] as const)
    .sort((a, b) => b[1] - a[1]);
