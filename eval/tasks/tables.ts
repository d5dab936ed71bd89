import assert from "node:assert/strict";
import { says, saysNumber, type Task } from "../task";

const regions = ["North", "South", "East", "West"];

/** Too long to be given to the model with the message, so that it has to use a tool. */
const orders = Array.from({ length: 2000 }, (_, index) => ({
  id: `A${1001 + index}`,
  region: regions[(index * 7) % 4],
  amount: index === 1234 ? 9750 : 20 + ((index * 37) % 411),
}));
const lines = orders.map(({ id, region, amount }) => `${id},${region},${amount},delivered`);
const files = () => ({ "orders.csv": ["order,region,amount,status", ...lines].join("\n") });
const total = (rows: typeof orders) => rows.reduce((sum, { amount }) => sum + amount, 0);

export const tasks: Task[] = [
  {
    name: "a value from a short table",
    files: () => ({ "spans.csv": "span,length_m\nA,12.5\nB,31.25\nC,18\n" }),
    ask: "How long is span B?",
    check: saysNumber(31.25),
  },
  {
    name: "a sum from a sheet",
    files,
    ask: "What is the total amount of all orders?",
    check: saysNumber(total(orders)),
  },
  {
    name: "a sum of some rows",
    files,
    ask: "What is the total amount of the orders from the region North?",
    check: saysNumber(total(orders.filter(({ region }) => region === "North"))),
  },
  { name: "the largest row", files, ask: "Which order has the highest amount?", check: says(/A2235/) },
  {
    name: "a workbook from a CSV",
    files,
    ask: "Convert this file to an Excel workbook.",
    async check({ made, tool }) {
      const { sheets } = await tool("inspect_artifact", { artifactId: (await made(/\.xlsx$/)).artifact.id });
      assert.equal(Object(sheets)[0].rows, orders.length + 1, "The workbook lacks rows.");
    },
  },
  {
    name: "a workbook from words",
    ask: "Make an Excel spreadsheet with the columns Item and Price: bolt 2, nut 1, washer 0.5.",
    async check({ made, tool }) {
      const read = await tool("inspect_artifact", { artifactId: (await made(/\.xlsx$/)).artifact.id });
      assert(/washer\W+0\.5/i.test(JSON.stringify(read)), "The washer's price is missing.");
    },
  },
];
