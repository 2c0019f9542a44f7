/*
 * A price follows the stock, from plenty to none: a merchant asks 75% to 125% of an item's value, and pays 30% to 70%.
 * The two ranges do not meet, and rounding widens the gap. So no order of deals, with any merchants who give the item that
 * value and whatever happens to their stocks meanwhile, buys an item for less than it can be sold for.
 */

export interface Ware {
  /** What one costs at the usual stock. */
  readonly price: number;
  /** How many the merchant usually has. */
  readonly stock: number;
}

/** Where the merchant usually has none, prices move as if that were this many. */
const LEAST_USUAL = 4;

/** From 1 for the last one in stock, to 0 at twice the usual stock. */
function scarcity({ stock: usual }: Ware, stock: number): number {
  return Math.max(0, 1 - (stock - 1) / (2 * Math.max(usual - 1, LEAST_USUAL)));
}

/** The sum of a price over the `count` stocks from `first` up. */
function total(ware: Ware, first: number, count: number, priceAt: (scarcity: number) => number): number {
  let [sum, done] = [0, 0];
  for (; done < count && scarcity(ware, first + done) > 0; done++) sum += priceAt(scarcity(ware, first + done));
  return sum + (count - done) * priceAt(0);
}

/** What a merchant with `stock` asks for `count` of them. */
export function asking(ware: Ware, stock: number, count: number): number {
  return total(ware, Math.max(1, stock - count + 1), count, (share) => Math.ceil(ware.price * (0.75 + 0.5 * share)));
}

/** What a merchant with `stock` pays for `count` more. */
export function bidding(ware: Ware, stock: number, count: number): number {
  return total(ware, stock + 1, count, (share) => Math.floor(ware.price * (0.3 + 0.4 * share)));
}
