import {
  AudioLines,
  Bot,
  ChartLine,
  Clapperboard,
  FileArchive,
  FileText,
  Image,
  type LucideIcon,
  Plug,
  Search,
  Send,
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
  [/zip/, FileArchive],
  [/chart/, ChartLine],
  [/spreadsheet/, Table2],
  [/^(inspect|list)/, Search],
];

export function ToolIcon({ name, className }: { name: string; className?: string }) {
  const Icon = icons.find(([pattern]) => pattern.test(name))?.[1] ?? Wrench;
  return <Icon className={className} />;
}
