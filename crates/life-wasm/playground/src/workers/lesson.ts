// Types for one lesson step. They mirror the Rust types in life-frontend's `lesson/figure.rs`.

export type Rows = number[][];

export interface LessonCell {
  value: number;
  look: "old" | "new" | "dies" | "born" | "wrong" | "blank" | "digit" | "number";
  outline?: "current" | "counted" | "computed";
}

export interface Figure {
  title: string;
  is_board: boolean;
  rows: { label: string; cells: LessonCell[] }[];
}

export interface Step {
  index: number;
  last: number;
  idea: string;
  cost: string;
  words: string;
  lines: string[];
  figures: Figure[];
  key: [LessonCell, string][];
}
