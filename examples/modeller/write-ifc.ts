import { randomBytes } from "node:crypto";
import { type Design, densities, type Element, type Profile, type Solid, volumeOf } from "./design.ts";

const GUID_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";
const colours = { Steel: [0.62, 0.68, 0.75], Concrete: [0.8, 0.78, 0.73], Glass: [0.45, 0.7, 0.85] };

const real = (value: number) => value.toFixed(6);
const list = (items: string[]) => `(${items.join(",")})`;

/** 128 bits in 22 digits, so the first holds only two of them. */
const guid = () => `'${[...randomBytes(22)].map((byte, index) => GUID_DIGITS[byte % (index ? 64 : 4)]).join("")}'`;

/** An IFC4 file. Names must be plain ASCII without quotes, as the design's own are. */
export function writeIfc(design: Design): string {
  const lines: string[] = [];
  function add(type: string, ...attributes: string[]) {
    lines.push(`#${lines.length + 1}=${type.toUpperCase()}${list(attributes)};`);
    return `#${lines.length}`;
  }
  const rooted = (type: string, name: string, ...attributes: string[]) =>
    add(type, guid(), "$", name ? `'${name}'` : "$", "$", ...attributes);
  const axes = (at: number[]) => add("IfcAxis2Placement3D", add("IfcCartesianPoint", list(at.map(real))), "$", "$");
  const placement = (at: number[]) => add("IfcLocalPlacement", "$", axes(at));

  const origin = axes([0, 0, 0]);
  const up = add("IfcDirection", "(0.,0.,1.)");
  const model = add("IfcGeometricRepresentationContext", "$,'Model',3,1.E-5", origin, "$");
  const body = add("IfcGeometricRepresentationSubContext", "'Body','Model',*,*,*,*", model, "$,.MODEL_VIEW.,$");
  const units = [".LENGTHUNIT.,$,.METRE.", ".VOLUMEUNIT.,$,.CUBIC_METRE.", ".MASSUNIT.,.KILO.,.GRAM."];
  const unitAssignment = add("IfcUnitAssignment", list(units.map((unit) => add("IfcSIUnit", "*", unit))));

  function profileOf(profile: Profile) {
    if ("x" in profile) return add("IfcRectangleProfileDef", ".AREA.,$,$", real(profile.x), real(profile.y));
    if (!profile.thickness) return add("IfcCircleProfileDef", ".AREA.,$,$", real(profile.radius));
    return add("IfcCircleHollowProfileDef", ".AREA.,$,$", real(profile.radius), real(profile.thickness));
  }

  function product(type: string, name: string, solid: Solid, style?: string) {
    const extrusion = add("IfcExtrudedAreaSolid", profileOf(solid.profile), origin, up, real(solid.height));
    if (style) add("IfcStyledItem", extrusion, list([style]), "$");
    const representation = add("IfcShapeRepresentation", body, "'Body','SweptSolid'", list([extrusion]));
    const shape = add("IfcProductDefinitionShape", "$,$", list([representation]));
    return rooted(type, name, "$", placement(solid.at), shape, type === "IfcWindow" ? "$,$,$,$,$,$" : "$,$");
  }

  function addElement(element: Element, style: string) {
    const id = product(element.type, element.name, element, style);
    for (const opening of element.openings ?? []) {
      rooted("IfcRelVoidsElement", "", id, product("IfcOpeningElement", "Opening", opening));
    }
    const volume = volumeOf(element);
    const quantities = [
      add("IfcQuantityVolume", "'NetVolume',$,$", real(volume), "$"),
      add("IfcQuantityWeight", "'NetWeight',$,$", real(volume * densities[element.material]), "$"),
    ];
    const quantitySet = rooted("IfcElementQuantity", "BaseQuantities", "$", list(quantities));
    rooted("IfcRelDefinesByProperties", "", list([id]), quantitySet);
    return { id, storey: element.storey };
  }

  const placed = [...Map.groupBy(design.elements, ({ material }) => material)].flatMap(([material, elements]) => {
    const colour = add("IfcColourRgb", "$", ...colours[material].map(real));
    const shading = add("IfcSurfaceStyleShading", colour, material === "Glass" ? "0.5" : "0.");
    const style = add("IfcSurfaceStyle", `'${material}',.BOTH.`, list([shading]));
    const added = elements.map((element) => addElement(element, style));
    rooted("IfcRelAssociatesMaterial", "", list(added.map(({ id }) => id)), add("IfcMaterial", `'${material}',$,$`));
    return added;
  });

  const project = rooted("IfcProject", design.name, "$,$,$", list([model]), unitAssignment);
  const site = rooted("IfcSite", "Site", "$", placement([0, 0, 0]), "$,$,.ELEMENT.,$,$,$,$,$");
  const building = rooted("IfcBuilding", design.name, "$", placement([0, 0, 0]), "$,$,.ELEMENT.,$,$,$");
  const storeys = design.storeys.map(({ name, elevation }, index) => {
    const storey = rooted(
      "IfcBuildingStorey",
      name,
      "$",
      placement([0, 0, elevation]),
      "$,$,.ELEMENT.",
      real(elevation),
    );
    const contents = placed.filter((element) => element.storey === index).map(({ id }) => id);
    rooted("IfcRelContainedInSpatialStructure", "", list(contents), storey);
    return storey;
  });
  rooted("IfcRelAggregates", "", project, list([site]));
  rooted("IfcRelAggregates", "", site, list([building]));
  rooted("IfcRelAggregates", "", building, list(storeys));

  const writtenAt = new Date().toISOString().slice(0, 19);
  return [
    "ISO-10303-21;",
    "HEADER;",
    "FILE_DESCRIPTION(('ViewDefinition [DesignTransferView]'),'2;1');",
    `FILE_NAME('${design.name}.ifc','${writtenAt}',(''),(''),'Vitrine example modeller','Vitrine','');`,
    "FILE_SCHEMA(('IFC4'));",
    "ENDSEC;",
    "DATA;",
    ...lines,
    "ENDSEC;",
    "END-ISO-10303-21;\n",
  ].join("\n");
}
