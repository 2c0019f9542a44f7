/** The ratios that a row must reach, and aims for. */
export interface Target {
  floor: number;
  goal: number;
}

export interface Row extends Target {
  name: string;
  unit: string;
  ours: number;
  peer: number;
  peerName: string;
  /** Above 1 when we are ahead. */
  ratio: number;
  /** For `paths` on a map that was named: the length that we find for each scenario. */
  lengths?: number[];
}

/** A measurement to print beside the rows. */
export interface Figure {
  label: string;
  value: number;
  unit: string;
  limit?: number;
}

export interface Report {
  rows: Row[];
  figures: Figure[];
}

/** A row in a unit where less is better, such as time or bytes. */
export function costRow(row: Omit<Row, "ratio">): Row {
  return { ...row, ratio: row.peer / row.ours };
}

/** A row in a unit where more is better. */
export function rateRow(row: Omit<Row, "ratio">): Row {
  return { ...row, ratio: row.ours / row.peer };
}
