/** A STEP file around `lines`, in millimetres, with a project (#1), a placement (#10) and a context (#11). */
export function wrapIfc(lines, schema = "IFC4") {
  return [
    "ISO-10303-21;",
    "HEADER;",
    "FILE_DESCRIPTION((''),'2;1');",
    "FILE_NAME('block.ifc','2026-01-01T00:00:00',(''),(''),'','Vitrine tests','');",
    `FILE_SCHEMA(('${schema}'));`,
    "ENDSEC;",
    "DATA;",
    `#1=IFCPROJECT('${globalIdOf(1)}',$,'Block',$,$,$,$,(#11),#2);`,
    "#2=IFCUNITASSIGNMENT((#3,#4));",
    "#3=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);",
    "#4=IFCSIUNIT(*,.VOLUMEUNIT.,$,.CUBIC_METRE.);",
    "#7=IFCDIRECTION((0.,0.,1.));",
    "#8=IFCCARTESIANPOINT((0.,0.,0.));",
    "#9=IFCAXIS2PLACEMENT3D(#8,$,$);",
    "#10=IFCLOCALPLACEMENT($,#9);",
    "#11=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#9,$);",
    ...lines,
    "ENDSEC;",
    "END-ISO-10303-21;",
    "",
  ].join("\n");
}

export const globalIdOf = (id) => String(id).padStart(22, "0");

/**
 * A block of 3 m storeys. Each has a slab, `walls` walls of 4 × 0.2 × 2.8 m that stand 2 m apart, and `doors` doors, of
 * which every fourth has no fire rating.
 */
export function makeIfc({ storeys = 2, walls = 3, doors = 0, schema = "IFC4" } = {}) {
  const lines = [];
  const add = (entity) => {
    const id = 100 + lines.length;
    lines.push(`#${id}=${entity.replace("GUID", `'${globalIdOf(id)}',$`)};`);
    return `#${id}`;
  };
  const box = (type, name, [x, y, z], [width, depth, height]) => {
    const point = add(`IFCCARTESIANPOINT((${x + width / 2}.,${y + depth / 2}.,${z}.))`);
    const placement = add(`IFCLOCALPLACEMENT(#10,${add(`IFCAXIS2PLACEMENT3D(${point},$,$)`)})`);
    const origin = add(`IFCAXIS2PLACEMENT2D(${add("IFCCARTESIANPOINT((0.,0.))")},$)`);
    const profile = add(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${origin},${width}.,${depth}.)`);
    const solid = add(`IFCEXTRUDEDAREASOLID(${profile},#9,#7,${height}.)`);
    const body = add(`IFCSHAPEREPRESENTATION(#11,'Body','SweptSolid',(${solid}))`);
    const shape = add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
    const element = add(`${type}(GUID,'${name}',$,$,${placement},${shape},$,$)`);
    const volume = add(`IFCQUANTITYVOLUME('NetVolume',$,$,${(width * depth * height) / 1e9},$)`);
    const quantities = add(`IFCELEMENTQUANTITY(GUID,'BaseQuantities',$,$,(${volume}))`);
    add(`IFCRELDEFINESBYPROPERTIES(GUID,$,$,(${element}),${quantities})`);
    return element;
  };

  const building = add("IFCBUILDING(GUID,'Block A',$,$,#10,$,$,.ELEMENT.,$,$,$)");
  add(`IFCRELAGGREGATES(GUID,$,$,#1,(${building}))`);
  const rating = add("IFCPROPERTYSINGLEVALUE('FireRating',$,IFCLABEL('REI 90'),$)");
  const common = add(`IFCPROPERTYSET(GUID,'Pset_WallCommon',$,(${rating}))`);
  const brick = add("IFCMATERIAL('Brick',$,$)");
  for (let level = 1; level <= storeys; level++) {
    const z = (level - 1) * 3000;
    const storey = add(`IFCBUILDINGSTOREY(GUID,'Level ${level}',$,$,#10,$,$,.ELEMENT.,${z}.)`);
    const slab = box("IFCSLAB", `Slab ${level}`, [0, 0, z], [4000, walls * 2000 - 1800, 200]);
    const built = Array.from({ length: walls }, (_, index) =>
      box("IFCWALL", `Wall ${level}.${index + 1}`, [0, index * 2000, z + 200], [4000, 200, 2800]),
    );
    add(`IFCRELAGGREGATES(GUID,$,$,${building},(${storey}))`);
    add(`IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,(${slab},${built}),${storey})`);
    add(`IFCRELDEFINESBYPROPERTIES(GUID,$,$,(${built}),${common})`);
    add(`IFCRELASSOCIATESMATERIAL(GUID,$,$,(${built}),${brick})`);
    for (let number = 1; number <= doors; number++) {
      const door = box("IFCDOOR", `Door ${level}.${number}`, [4000, 1000 * number, z + 200], [50, 900, 2100]);
      add(`IFCRELCONTAINEDINSPATIALSTRUCTURE(GUID,$,$,(${door}),${storey})`);
      if (number % 4 > 0) add(`IFCRELDEFINESBYPROPERTIES(GUID,$,$,(${door}),${common})`);
    }
  }
  return wrapIfc(lines, schema);
}

/** The next version of a block: Wall 1.2 has moved 0.5 m, Wall 2.3 is gone, Slab 1 is renamed, and a wall is new. */
export function reviseIfc(text) {
  const [, shape] = /'Wall 1\.1',\$,\$,#\d+,(#\d+)/.exec(text);
  const added = [
    "#90=IFCCARTESIANPOINT((2000.,1100.,200.));",
    "#91=IFCAXIS2PLACEMENT3D(#90,$,$);",
    "#92=IFCLOCALPLACEMENT(#10,#91);",
    `#93=IFCWALL('${globalIdOf(93)}',$,'Partition',$,$,#92,${shape},$,$);`,
  ];
  return text
    .replace("((2000.,2100.,200.))", "((2000.,2600.,200.))")
    .replace(/^.*'Wall 2\.3'.*$/m, () => added.join("\n"))
    .replace("'Slab 1'", "'Ground slab'");
}
