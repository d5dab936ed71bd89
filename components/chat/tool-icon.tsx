import {
  AudioLines,
  Bot,
  ChartLine,
  Clapperboard,
  FileArchive,
  FilePen,
  FileText,
  Globe,
  Image,
  type LucideIcon,
  Plug,
  Search,
  Send,
  SquareTerminal,
  Table2,
  Wrench,
} from "lucide-react";

const icons: [RegExp, LucideIcon][] = [
  [/^agent__/, Bot],
  [/^mcp__/, Plug],
  [/__/, Send],
  [/image/, Image],
  [/audio/, AudioLines],
  [/video/, Clapperboard],
  [/document|^create/, FileText],
  [/zip|archive/, FileArchive],
  [/python/, SquareTerminal],
  [/^edit/, FilePen],
  [/^fetch/, Globe],
  [/chart/, ChartLine],
  [/spreadsheet|^query/, Table2],
  [/^(inspect|list|search)/, Search],
];

export function ToolIcon({ name, className }: { name: string; className?: string }) {
  const Icon = icons.find(([pattern]) => pattern.test(name))?.[1] ?? Wrench;
  return <Icon className={className} />;
}
