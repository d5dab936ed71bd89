"use client";

// Every page loads this one, with its own copy of whatever it imports.
export default function PageError({ error }: { error: Error }) {
  return (
    <main className="grid h-dvh place-content-center justify-items-center gap-2 p-6 text-center">
      <h1 className="font-display text-3xl">This page failed</h1>
      <p role="alert" className="wrap-anywhere max-w-md text-muted">
        {error.message}
      </p>
      <button type="button" className="link" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  );
}
