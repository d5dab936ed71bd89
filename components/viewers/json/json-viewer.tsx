import { ChevronsDownUp, ChevronsUpDown } from "lucide-react";
import { useState } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { MAX_TEXT_CHARACTERS } from "@/lib/contract/limits";
import { FormattedText } from "../code/formatted-text";
import { ScrollRegion } from "../parts/scroll-region";
import { Toolbar, ToolbarButton, ToolbarSpacer } from "../parts/toolbar";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { JsonTree } from "./json-tree";
import { parseJson } from "./parse-json";

const MAX_BYTES = { preview: 2 ** 20, full: MAX_TEXT_CHARACTERS };
/** Lines to unfold at first, and on "Expand". */
const ROOM = { preview: 16, full: 200, expanded: 10_000 };

export default function JsonViewer(props: ViewerProps) {
  // A new turn mounts the tree afresh, which forgets what was folded by hand.
  const [{ room, turn }, setFolding] = useState({ room: ROOM[props.mode], turn: 0 });
  const refold = (room: number) => setFolding({ room, turn: turn + 1 });

  return (
    <FormattedText {...props} language="json" maxBytes={MAX_BYTES[props.mode]} parse={parseJson}>
      {(value, sourceToggle, text) => {
        const tree = <JsonTree key={turn} value={value} room={room} />;
        if (props.mode === "preview") return tree;
        const toolbar = (
          <Toolbar label="JSON tools">
            <ToolbarButton icon={ChevronsUpDown} label="Expand" onClick={() => refold(ROOM.expanded)} />
            <ToolbarButton icon={ChevronsDownUp} label="Collapse" onClick={() => refold(0)} />
            <ToolbarSpacer />
            <CopyButton label="Copy all" text={text} />
            {sourceToggle}
          </Toolbar>
        );
        return (
          <ViewerLayout toolbar={toolbar}>
            <ScrollRegion label={props.artifact.fileName}>{tree}</ScrollRegion>
          </ViewerLayout>
        );
      }}
    </FormattedText>
  );
}
