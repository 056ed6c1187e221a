/** An operation's text, which carries its types. codegen.js makes one for each in a .graphql file. */
export type Operation<Result, Variables> = string & {
  readonly types?: (variables: Variables) => Result;
};
