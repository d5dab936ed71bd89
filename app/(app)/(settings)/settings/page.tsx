import { redirect } from "next/navigation";
import { settingsLinks } from "@/components/settings/settings-links";

export default function Page() {
  redirect(settingsLinks[0]?.href ?? "/");
}
