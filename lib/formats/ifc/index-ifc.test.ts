import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isAppError } from "@/lib/errors";
import { globalIdOf, makeIfc, wrapIfc } from "@/test/support/make-ifc";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { checkGeometry } from "./check-geometry";
import { findElements, listIfcProducts } from "./ifc-index";
import { indexIfc } from "./index-ifc";
import { describeIfcElement, listIfcElements } from "./inspect-ifc";
import { openIfc } from "./open-ifc";

const scratch = scratchFiles();

async function indexFile(path) {
  const indexPath = scratch();
  return { indexPath, summary: await indexIfc({ path, outputPath: indexPath }, { reportProgress() {} }) };
}
const index = (text) => indexFile(scratch(text));

test.each(["IFC2X3", "IFC4", "IFC4X3_ADD2"])("summarises an %s model", async (schema) => {
  expect((await index(makeIfc({ schema }))).summary).toMatchObject({
    schema,
    project: "Block",
    products: 11,
    productsByType: { IfcWall: 6, IfcSlab: 2, IfcBuildingStorey: 2, IfcBuilding: 1 },
    storeys: [
      { name: "Level 1", elevation: 0 },
      { name: "Level 2", elevation: 3000 },
    ],
    units: { length: "MILLIMETRE", volume: "CUBIC_METRE", metresPerLengthUnit: 0.001 },
  });
});

test("a STEP file of another schema is refused by name", async () => {
  await expect(index(wrapIfc([], "AUTOMOTIVE_DESIGN"))).rejects.toThrow('"AUTOMOTIVE_DESIGN"');
});

test("reads feet", async () => {
  const feet = wrapIfc([
    "#20=IFCCONVERSIONBASEDUNIT($,.LENGTHUNIT.,'foot',#21);",
    "#21=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(304.8),#3);",
  ]).replace("((#3,#4))", "((#20))");
  expect((await index(feet)).summary.units).toMatchObject({ length: "FOOT", metresPerLengthUnit: 0.3048 });
});

test("a property in a derived unit has that unit", async () => {
  const { indexPath } = await index(
    wrapIfc([
      `#20=IFCWALL('${globalIdOf(20)}',$,'Wall',$,$,$,$,$,$);`,
      "#21=IFCRELDEFINESBYPROPERTIES('a',$,$,$,(#20),#22);",
      "#22=IFCPROPERTYSET('b',$,'Thermal',$,(#23));",
      "#23=IFCPROPERTYSINGLEVALUE('U',$,IFCTHERMALTRANSMITTANCEMEASURE(0.24),$);",
      "#30=IFCDERIVEDUNIT((#31,#32,#33),.THERMALTRANSMITTANCEUNIT.,$);",
      ...[
        ["POWERUNIT", "WATT", 1],
        ["LENGTHUNIT", "METRE", -2],
        ["THERMODYNAMICTEMPERATUREUNIT", "KELVIN", -1],
      ].flatMap(([type, name, exponent], at) => [
        `#${31 + at}=IFCDERIVEDUNITELEMENT(#${41 + at},${exponent});`,
        `#${41 + at}=IFCSIUNIT(*,.${type}.,$,.${name}.);`,
      ]),
    ]).replace("((#3,#4))", "((#3,#4,#30))"),
  );
  const element = await describeIfcElement({ indexPath, globalId: globalIdOf(20) });
  expect(element.unitsByName).toEqual({ U: "W/(m²·K)" });
});

test("reads every kind of property, with its unit, and the layers of a type's material", async () => {
  const { indexPath } = await index(
    wrapIfc([
      `#20=IFCWALL('${globalIdOf(20)}',$,'Wall',$,$,$,$,$,$);`,
      "#21=IFCRELDEFINESBYPROPERTIES('a',$,$,$,(#20),IFCPROPERTYSETDEFINITIONSET((#22)));",
      "#22=IFCPROPERTYSET('b',$,'All',$,(#23,#24,#25,#26,#27,#28,#29,#404));",
      "#23=IFCPROPERTYSINGLEVALUE('Span',$,IFCPOSITIVELENGTHMEASURE(4.),#30);",
      "#24=IFCPROPERTYENUMERATEDVALUE('Status',$,(IFCLABEL('NEW')),$);",
      "#25=IFCPROPERTYLISTVALUE('Holes',$,(IFCLENGTHMEASURE(8.),IFCLENGTHMEASURE(10.)),$);",
      "#26=IFCPROPERTYBOUNDEDVALUE('Range',$,IFCREAL(9.),IFCREAL(1.),$,$);",
      "#27=IFCPROPERTYTABLEVALUE('Loss',$,(IFCREAL(100.)),(IFCREAL(42.)),$,$,$,$);",
      "#28=IFCPROPERTYREFERENCEVALUE('Finish',$,$,#44);",
      "#29=IFCCOMPLEXPROPERTY('Core',$,'x',(#24));",
      "#30=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);",
      "#40=IFCWALLTYPE('c',$,'Cavity',$,$,$,$,$,$,.STANDARD.);",
      "#41=IFCRELDEFINESBYTYPE('d',$,$,$,(#20),#40);",
      "#42=IFCRELASSOCIATESMATERIAL('e',$,$,$,(#40),#43);",
      "#43=IFCMATERIALLAYERSET((#45),$,$);",
      "#44=IFCMATERIAL('Brick',$,$);",
      "#45=IFCMATERIALLAYER(#44,115.,$,$,$,$,$);",
    ]),
  );
  const element = await describeIfcElement({ indexPath, globalId: globalIdOf(20) });
  expect(element.propertySets.All).toEqual({
    Span: 4,
    Status: "NEW",
    Holes: [8, 10],
    Range: "1 to 9",
    Loss: [[100, 42]],
    Finish: "Brick",
    "Core / Status": "NEW",
  });
  expect(element).toMatchObject({
    typeName: "Cavity",
    materials: ["Brick (115 mm)"],
    unitsByName: { Span: "m", Holes: "mm" },
  });
});

test("a list pages through every match, and its totals cover them all", async () => {
  const { indexPath } = await index(makeIfc({ storeys: 2, walls: 200 }));
  const seen = new Set();
  let pages = 0;
  for (let offset = 0; offset !== undefined; pages++) {
    const page = await listIfcElements({ indexPath, type: "ifcwall", offset });
    expect(page.totals).toMatchObject([{ name: "NetVolume", unit: "m³", sum: expect.closeTo(400 * 2.24) }]);
    for (const { globalId } of page.elements) seen.add(globalId);
    offset = page.nextOffset;
  }
  expect(seen.size).toBe(400);
  expect(pages).toBeGreaterThan(1);
  expect((await listIfcElements({ indexPath, type: "IfcElement", storey: "level 2" })).matches).toBe(201);
  expect((await listIfcElements({ indexPath, search: "slab 1" })).elements).toMatchObject([{ name: "Slab 1" }]);
});

test("things that contain each other, and properties that hold themselves, still give a tree", async () => {
  const { indexPath } = await index(
    wrapIfc([
      "#20=IFCBUILDING('a',$,'A',$,$,$,$,$,$,$,$,$);",
      "#21=IFCBUILDING('b',$,'B',$,$,$,$,$,$,$,$,$);",
      "#22=IFCRELAGGREGATES('c',$,$,$,#20,(#21));",
      "#23=IFCRELAGGREGATES('d',$,$,$,#21,(#20));",
      "#24=IFCRELDEFINESBYPROPERTIES('e',$,$,$,(#20),#25);",
      "#25=IFCPROPERTYSET('f',$,'Loop',$,(#26));",
      `#26=IFCCOMPLEXPROPERTY('Self',$,'x',(${Array(50).fill("#26")}));`,
    ]),
  );
  expect(listIfcProducts({ indexPath }).map(({ parentId }) => parentId)).toEqual([21, null]);
});

test("a mutated file is read or refused, and never breaks the reader", async () => {
  const tokens = makeIfc({ storeys: 1, walls: 1 }).split(/(?<=[(),;=])/);
  const junk = fc.constantFrom(
    "",
    "$,",
    "*,",
    "'",
    "(",
    ")",
    "),",
    "#1,",
    "#107,",
    "(#112),",
    "1e999,",
    "/*",
    "'\\X2\\0',",
  );
  const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), junk), { minLength: 1, maxLength: 3 });
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const path = scratch(changes.reduce((all, [at, token]) => all.with(at, token), tokens).join(""));
      try {
        const { indexPath } = await indexFile(path);
        checkGeometry(await openIfc(path));
        for (const { globalId } of findElements(indexPath, {})) await describeIfcElement({ indexPath, globalId });
        await listIfcElements({ indexPath });
        outcomes.add("read");
      } catch (error) {
        if (!isAppError(error)) throw error;
        outcomes.add("refused");
      }
    }),
    { seed: 21, numRuns: 300 },
  );
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});

describe.skipIf(!hasSamples)("samples", () => {
  test.each(samples("ifc/"))("%s agrees with IfcOpenShell", async (name, expected) => {
    const { indexPath, summary } = await indexFile(samplePath(name));
    expect(summary).toMatchObject({
      schema: expected.schema,
      project: expected.project_name,
      products: expected.products,
      storeys: expected.storeys,
      units: { length: expected.length_unit, metresPerLengthUnit: expected.metres_per_unit },
    });
    expect(summary.productsByType).toEqual(expected.products_by_exact_type);
    expect(summary.mapConversion).toEqual(expected.map_conversion);
    expect((await listIfcElements({ indexPath, type: "IfcElement" })).matches).toBe(expected.elements);

    const { global_id, step_id, type, container, ...sample } = expected.sample_element;
    const element = await describeIfcElement({ indexPath, globalId: global_id });
    expect(element).toMatchObject({ stepId: step_id, type, name: sample.name, container });
    expect(element.propertySets).toEqual(sample.property_sets);
    expect(element.quantitySets).toEqual(sample.quantity_sets);
    expect(element.typePropertySets).toEqual(sample.type_property_sets);
  });
});
