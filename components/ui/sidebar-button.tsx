"use client";

import { PanelLeft } from "lucide-react";
import { createContext, useContext } from "react";
import { IconButton } from "./button";

export const SidebarContext = createContext({ collapsed: false, show() {} });

/** Brings the sidebar back; it is absent while the sidebar is on screen. */
export function SidebarButton() {
  const { collapsed, show } = useContext(SidebarContext);
  return (
    <IconButton label="Show conversations" className={collapsed ? undefined : "md:hidden"} onClick={show}>
      <PanelLeft />
    </IconButton>
  );
}
