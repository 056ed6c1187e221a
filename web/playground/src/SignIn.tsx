import { useActionState } from "react";
import { signIn } from "./session";

export function SignIn(props: { problem?: string }) {
  const [problem, submit, pending] = useActionState(
    (_: string | undefined, form: FormData) => signIn(String(form.get("key"))),
    props.problem,
  );
  return (
    <form className="sign-in" aria-label="Sign in" action={submit}>
      <div>
        {problem && <p role="alert">{problem}</p>}
        <p>
          <strong>You are not signed in.</strong> <a href="explorer">Sign in to Explorer</a> and
          reload this page, or paste a key. Where the server runs,{" "}
          <code>rejoinder keys create --user you@example.com</code> makes one.
        </p>
      </div>
      <input
        name="key"
        type="password"
        autoComplete="off"
        aria-label="Key"
        placeholder="Paste your key"
        required
      />
      <button type="submit" disabled={pending}>
        Sign in
      </button>
    </form>
  );
}
