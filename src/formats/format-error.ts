/** The bytes are not a model that can be read. The message names the cause, and is fit to show to a user. */
export class FormatError extends Error {
  override name = "FormatError";
}
