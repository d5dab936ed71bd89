const columns = (type: "VARCHAR" | "DOUBLE", names: string) => names.split(" ").map((name) => ({ name, type }));

/** An IFC model's tables for `query_data`. The default comes first. */
export const ifcTableColumns = {
  elements: [
    ...columns("VARCHAR", "global_id type name type_name storey material parent_id"),
    ...columns("DOUBLE", "min_x min_y min_z max_x max_y max_z area volume"),
  ],
  properties: [
    ...columns("VARCHAR", "global_id set_name name value"),
    ...columns("DOUBLE", "number"),
    ...columns("VARCHAR", "unit"),
  ],
};
