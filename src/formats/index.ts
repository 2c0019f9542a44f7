export { FormatError } from "./format-error.ts";
