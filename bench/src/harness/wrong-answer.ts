/** A side did not do the work that it is measured on, so its figure means nothing. */
export class WrongAnswer extends Error {
  override readonly name = "WrongAnswer";
}
