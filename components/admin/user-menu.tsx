import { Ellipsis, KeyRound, Pencil, Trash2, UserCheck, UserX } from "lucide-react";
import { useState } from "react";
import { NewPasswordFields, newPasswordIn } from "@/components/auth/new-password-fields";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/lib/client/use-action";
import type { ManagedUser } from "@/lib/contract/admin";
import { DeleteUserDialog } from "./delete-user-dialog";
import { changeUser, EditUserDialog } from "./edit-user-dialog";

export function UserMenu({ user }: { user: ManagedUser }) {
  const [dialog, setDialog] = useState<"edit" | "password" | "disable" | "delete">();
  const close = () => setDialog(undefined);
  const enable = useAction(() => changeUser(user.id, { disabled: false }));
  const trigger = (
    <Button variant="ghost" aria-label={`Options for ${user.email}`} className="flex size-7 px-0">
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => setDialog("edit")}>
          <Pencil /> Role and limits
        </MenuItem>
        <MenuItem onSelect={() => setDialog("password")}>
          <KeyRound /> Set a password
        </MenuItem>
        <MenuSeparator />
        {user.disabled ? (
          <MenuItem onSelect={enable.run}>
            <UserCheck /> Enable
          </MenuItem>
        ) : (
          <MenuItem onSelect={() => setDialog("disable")}>
            <UserX /> Disable
          </MenuItem>
        )}
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {dialog === "edit" && <EditUserDialog user={user} onClose={close} />}
      {dialog === "delete" && <DeleteUserDialog user={user} onClose={close} />}
      {dialog === "password" && (
        <FormDialog
          title={`Set a password for ${user.email}`}
          description="This signs them out everywhere, and is recorded in the audit log."
          submitLabel="Set password"
          onSubmit={(form) => changeUser(user.id, { password: newPasswordIn(form) })}
          onClose={close}
        >
          <NewPasswordFields />
        </FormDialog>
      )}
      {dialog === "disable" && (
        <ConfirmDialog
          title={`Disable ${user.email}?`}
          description="Their sessions, API keys and links stop working at once. Nothing is deleted, and you can enable the account again."
          confirmLabel="Disable"
          onConfirm={() => changeUser(user.id, { disabled: true })}
          onClose={close}
        />
      )}
    </>
  );
}
