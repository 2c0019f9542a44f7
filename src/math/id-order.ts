/** Where the item with this id is, or would go, in a list that is in the order of ids. */
export function placeById(items: readonly { readonly id: number }[], id: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
