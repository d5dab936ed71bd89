import { expect, test, vi } from "vitest";
import { pdfText } from "@/test/support/documents";
import { makePdf } from "@/test/support/make-pdf";
import { hasSandbox } from "@/test/support/sandbox";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer({ Python__Interpreter: "python3" });
const write = scratchFiles();

test.skipIf(!hasSandbox)(
  "one request installs the locked packages, which plot and merge three PDFs",
  { timeout: 900_000 },
  async () => {
    const { admin } = server;
    await expect(admin.tool("run_python", { code: "1" })).rejects.toThrow(/Python is not set up/);
    await admin.post("/api/admin/python");
    const status = () => admin.get("/api/admin/python");
    await vi.waitUntil(async () => (await status()).state !== "installing", { timeout: 800_000, interval: 1000 });
    expect(await status()).toEqual({ state: "ready", version: expect.any(String), isOutdated: false });

    const names = ["a", "b", "c"];
    const artifactIds = [];
    for (const name of names) artifactIds.push((await admin.upload(`${name}.pdf`, makePdf([[`Part ${name}`]]))).id);
    const merge =
      'import pypdf\nw = pypdf.PdfWriter()\nfor n in "abc": w.append(f"inputs/{n}.pdf")\nw.write("outputs/all.pdf")';
    const merged = await admin.tool("run_python", { code: merge, artifactIds });
    expect(pdfText(write(await admin.download(merged.artifacts[0].id))).match(/Part \w/g)).toEqual(
      names.map((name) => `Part ${name}`),
    );
    expect(JSON.stringify(merged).length).toBeLessThan(5000);

    const plot = `
import docx, pptx, openpyxl, PIL.Image, pandas, scipy.stats, matplotlib.pyplot as plt
table = pandas.DataFrame({"x": [1, 2, 3], "y": [2, 4, 6]})
print(scipy.stats.linregress(table.x, table.y).slope)
table.plot(); plt.savefig("outputs/plot.png"); table.to_excel("outputs/table.xlsx")`;
    const artifacts = [{ fileName: "plot.png" }, { fileName: "table.xlsx" }];
    expect(await admin.tool("run_python", { code: plot })).toMatchObject({ stdout: "2.0\n", stderr: "", artifacts });
  },
);
