import { vi } from "vitest";

// Nearly every test account has one password, and scrypt takes a third of a second for it. This is a real hash of it,
// which servers in other processes accept too. Any other password goes the whole way.
vi.mock("@/lib/auth/passwords", async (importOriginal) => {
  const { hashPassword, verifyPassword } = await importOriginal();
  const { PASSWORD } = await import("./api-client.ts");
  const HASH = "scrypt$65536$8$2$9UEH9-VY40CiNoPfXYVXlg$TO6xr5VOtMDWOQsMzlLkJslpvaDT0-13QEujjPPw-I0";
  return {
    hashPassword: async (password) => (password === PASSWORD ? HASH : hashPassword(password)),
    verifyPassword: async (password, stored) =>
      (password === PASSWORD && stored === HASH) || verifyPassword(password, stored),
  };
});
