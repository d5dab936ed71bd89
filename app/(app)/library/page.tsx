import { Library } from "@/components/library/library";
import { apiUrl } from "@/lib/client/api";
import { LIBRARY_PAGE_SIZE } from "@/lib/client/page-sizes";
import { Preload } from "@/lib/next/load";

export const metadata = { title: "Library" };

export default async function LibraryPage({ searchParams }: { searchParams: Promise<{ view?: string }> }) {
  const { view = "files" } = await searchParams;
  return (
    <Preload urls={[view === "files" && apiUrl("/api/artifacts", { newestOnly: true, limit: LIBRARY_PAGE_SIZE })]}>
      <Library />
    </Preload>
  );
}
