// Maps the speed slider's position to a speed. Low positions set the frames per second, and high
// positions set the generations per frame.

const FRAME_RATES = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60];

/** The base-2 logarithms of the generations per frame. */
const DOUBLINGS = [1, 2, 3, 4, 6, 8, 10, 14, 20, 30, 40];

export interface Speed {
  framesPerSecond: number;
  generationsPerFrame: bigint;
  label: string;
}

export function speedAt(position: number): Speed {
  const rate = FRAME_RATES[position];
  if (rate !== undefined) {
    return { framesPerSecond: rate, generationsPerFrame: 1n, label: `${rate} a second` };
  }
  const doublings = DOUBLINGS[position - FRAME_RATES.length] ?? 0;
  const generationsPerFrame = 2n ** BigInt(doublings);
  const amount = doublings <= 10 ? generationsPerFrame : `2^${doublings}`;
  return { framesPerSecond: 60, generationsPerFrame, label: `${amount} a frame` };
}
