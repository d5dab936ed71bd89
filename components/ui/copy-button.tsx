"use client";

import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";

export function CopyButton({ text, label = "Copy", className }: { text: string; label?: string; className?: string }) {
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser allows copying only over HTTPS or on localhost. Select the text and copy it.");
    }
  }

  return (
    <IconButton size="sm" label={copied ? "Copied" : label} className={className} onClick={copy}>
      {copied ? <Check className="text-accent" /> : <Copy className="size-3.5" />}
    </IconButton>
  );
}
