// The build inlines the example policy as text.
declare module '*.yaml' {
  const text: string;
  export default text;
}
