import { ErrorState, LoadingState } from "@/components/ui/states";
import type { ApiUrl } from "@/lib/client/endpoints";
import { useApi } from "@/lib/client/use-api";
import type { IfcElement, IfcProperty, IfcPropertySet, IfcSummary, IfcValue } from "@/lib/contract/ifc";
import { Facts, PanelSection } from "../parts/panel";

export function ElementProperties({ url }: { url: ApiUrl<IfcElement> }) {
  const { data: element, error, mutate } = useApi(url, { revalidateOnFocus: false, revalidateIfStale: false });
  if (error) return <ErrorState error={error} onRetry={mutate} />;
  if (!element) return <LoadingState />;

  const quantitiesFirst = element.sets.toSorted(
    (a, b) => Number(b.kind === "quantities") - Number(a.kind === "quantities"),
  );
  const sets = [
    ...quantitiesFirst,
    ...element.typeSets.map((set) => ({ ...set, name: `${set.name} (from its type)` })),
  ];
  return (
    <>
      <PanelSection title={element.name || element.type}>
        <Facts
          facts={[
            ["Class", element.type],
            ["Type", element.typeName || null],
            ["Long name", element.longName || null],
            ["Description", element.description || null],
            ["Storey", element.storey],
            ["Contained in", element.container === element.storey ? null : element.container],
            ["Materials", element.materials.join(", ") || null],
            ["Tag", element.tag || null],
            ["GlobalId", element.globalId],
          ]}
        />
      </PanelSection>
      {sets.map((set, index) => (
        <PropertySet key={index} set={set} />
      ))}
      {sets.length === 0 && <p className="p-3 text-muted text-xs">The file gives it no properties or quantities.</p>}
    </>
  );
}

function PropertySet({ set }: { set: IfcPropertySet }) {
  return (
    <PanelSection title={set.name || (set.kind === "quantities" ? "Quantities" : "Properties")}>
      <Facts facts={set.properties.map((property) => [property.name, formatProperty(property)])} />
    </PanelSection>
  );
}

export function ModelProperties({ summary }: { summary: IfcSummary }) {
  return (
    <>
      <PanelSection title={summary.project || "Model"}>
        <Facts
          facts={[
            ["Schema", summary.schema],
            ["Made with", summary.application || null],
            ["Products", summary.products.toLocaleString("en")],
            ["Storeys", summary.storeys.length || null],
            ["Length unit", summary.units.length?.toLowerCase()],
            ["Map system", summary.mapConversion?.crs],
          ]}
        />
      </PanelSection>
      <p className="p-3 text-muted text-xs">Select an element to see its properties and quantities.</p>
    </>
  );
}

function formatProperty({ value, unit }: IfcProperty): string {
  if (value === null || value === "") return "–";
  return unit ? `${formatValue(value)} ${unit}` : formatValue(value);
}

function formatValue(value: IfcValue): string {
  if (Array.isArray(value)) return value.map(formatValue).join(value.some(Array.isArray) ? "; " : ", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  // Exporters leave rounding noise, such as 3.100000000000378, in what was drawn as a round figure.
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(7)));
  return String(value ?? "–");
}
