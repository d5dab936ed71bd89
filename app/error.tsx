"use client";

import { ErrorState } from "@/components/ui/states";

export default function PageError({ error }: { error: Error }) {
  return (
    <main className="h-dvh">
      <ErrorState error={`This page failed: ${error.message}`} onRetry={() => location.reload()} />
    </main>
  );
}
