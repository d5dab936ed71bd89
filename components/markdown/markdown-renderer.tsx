"use client";

import dynamic from "next/dynamic";
import { Suspense } from "react";
import { cn } from "@/components/ui/cn";
import type { MarkdownProps } from "./markdown";

// Unlike with `lazy`, a page whose HTML holds Markdown fetches this along with its other scripts.
const Markdown = dynamic(() => import("./markdown"));

/** GitHub's Markdown with highlighted code and math. Raw HTML stays text, and nothing is loaded from another host. */
export function MarkdownRenderer({ className, ...props }: MarkdownProps & { className?: string }) {
  return (
    <div className={cn("prose", className)}>
      <Suspense fallback={<p className="whitespace-pre-wrap">{props.children}</p>}>
        <Markdown {...props} />
      </Suspense>
    </div>
  );
}
