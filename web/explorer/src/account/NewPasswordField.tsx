import { TextField } from "../ui";

const SHORTEST = 10;

export function NewPasswordField({ label }: { label: string }) {
  return (
    <TextField
      label={label}
      hint={`At least ${SHORTEST} characters.`}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={SHORTEST}
      required
    />
  );
}
