// Every page would load the script of a client component that stood here.
export default function NotFound() {
  return (
    <main className="grid h-dvh place-content-center justify-items-center gap-2 p-6 text-center">
      <h1 className="font-display text-3xl">There is no such page</h1>
      <a href="/" className="link">
        Back to the chat
      </a>
    </main>
  );
}
