import { cn } from "./cn";

export function LogoMark({ className }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={cn("size-7 shrink-0", className)}>
      <rect width="32" height="32" rx="8" fill="#17685c" />
      <path
        d="M9 24V14a7 7 0 0 1 14 0v10M6.5 24.5h19"
        fill="none"
        stroke="#f7f6f2"
        strokeWidth="2"
        strokeLinecap="round"
      />
      <path d="m16 13 3.4 4.2-3.4 4.2-3.4-4.2z" fill="#f0c674" />
    </svg>
  );
}

export function Logo() {
  return (
    <span className="inline-flex items-center gap-2.5">
      <LogoMark />
      <span className="pt-1 font-display font-medium text-[1.375rem] leading-none tracking-tight">Vitrine</span>
    </span>
  );
}
