import { LockKeyhole } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import type { PasswordRequest } from "./open-document";

export function PasswordForm({ request }: { request: PasswordRequest }) {
  const [password, setPassword] = useState("");
  return (
    <form
      className="absolute inset-0 flex flex-col items-center justify-center gap-3 bg-sunken p-6 text-center"
      onSubmit={(event) => {
        event.preventDefault();
        request.submit(password);
      }}
    >
      <LockKeyhole className="size-5 text-muted" />
      <p className="font-medium">This PDF is protected</p>
      <div className="flex w-72 max-w-full gap-2">
        <Input
          type="password"
          aria-label="PDF password"
          placeholder="Password"
          autoComplete="off"
          required
          aria-invalid={request.wasWrong}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
        <Button type="submit" variant="primary">
          Unlock
        </Button>
      </div>
      {request.wasWrong ? (
        <p role="alert" className="text-danger text-xs">
          That password does not open this PDF.
        </p>
      ) : (
        <p className="text-muted text-xs">The password stays in your browser.</p>
      )}
    </form>
  );
}
